import { isUtf8 } from 'node:buffer';
import { asArray, asObject, asString, dig, type JsonObject, tryParse } from '../../../fixture-server/protocol/json.ts';
import { mediaTypeOf } from '../../connect/media.ts';
import { type Exchange, isOffline, isUnfinished, needsLogin, resultOf } from '../../connect/wire/exchange.ts';
import { clip, thousands } from '../../util/text.ts';
import type { OpenedContent } from '../contents.ts';
import type { Evidence } from '../probe.ts';
import { type AuditCheck, type AuditFinding, describeFailure } from './check.ts';
import { isUnknownMethod, unendedList } from './listing.ts';

const bare = (type: unknown): string | undefined =>
  asString(type)?.split(';')[0]?.trim().toLowerCase().replace('image/jpg', 'image/jpeg');

/** How a text, a blob or an image departs from the type that it is said to have. */
function typeFault(part: JsonObject, listed: unknown): string | undefined {
  const type = bare(part.mimeType) ?? bare(listed) ?? '';
  const [text, data] = [asString(part.text), asString(part.blob ?? part.data)];
  if (text === undefined && data === undefined) return 'A part of it has neither text nor data.';
  if (data !== undefined && /[^\w+/=\s-]/.test(data)) return 'Its data is not base64.';
  const bytes = text === undefined ? Buffer.from(data ?? '', 'base64') : Buffer.from(text);
  const said = `It is said to be ${clip(type, 80)}`;
  if (/^application\/(.*\+)?json$/.test(type) && tryParse(bytes.toString().replace(/^\ufeff/, '')) === undefined)
    return `${said}, and is not JSON.`;
  if (/^(image\/(png|jpeg|gif|webp)|application\/pdf)$/.test(type) && mediaTypeOf(bytes) !== type)
    return `${said}, and is ${mediaTypeOf(bytes) ?? (isUtf8(bytes) ? 'text' : 'something else')}.`;
  return type.startsWith('text/') && mediaTypeOf(bytes) && !isUtf8(bytes)
    ? `${said}, and is ${mediaTypeOf(bytes)}.`
    : undefined;
}

function contentFault({ entry, subject, exchange }: OpenedContent): string | undefined {
  const { contents, messages } = resultOf(exchange);
  if (exchange.method === 'resources/read') {
    const parts = asArray(contents).map(asObject);
    if (parts.length === 0)
      return bare(entry.mimeType) === 'inode/directory' ? undefined : 'It opens with no contents.';
    return parts.map((part) => typeFault(part, part.uri === subject ? entry.mimeType : undefined)).find(Boolean);
  }
  const blocks = asArray(messages).map((message) => asObject(dig(message, 'content')));
  if (blocks.length === 0) return 'It opens with no messages.';
  return blocks
    .filter(({ type }) => type !== 'resource_link')
    .map((block) => typeFault(asObject(block.resource ?? block), undefined))
    .find(Boolean);
}

/** A prompt may refuse made-up arguments, and a client may fetch a web address by itself. */
function provesNothing({ subject, exchange }: OpenedContent): boolean {
  const excused = Object.keys(asObject(exchange.params.arguments)).length > 0 || /^https:/.test(subject);
  return (
    isUnfinished(exchange) ||
    needsLogin(exchange) ||
    isOffline(exchange) ||
    exchange.end === 'too-large' ||
    (exchange.end === 'error' && excused)
  );
}

function listFindings(evidence: Evidence): AuditFinding[] {
  return evidence.contents.listings.flatMap((listing) => {
    const last = listing.pages.at(-1) as Exchange;
    // A long list of resources is honest, and a server need have no templates.
    const fine =
      listing.cut === 'limit' ||
      needsLogin(last) ||
      isOffline(last) ||
      (listing.method === 'resources/templates/list' && isUnknownMethod(last));
    return fine ? [] : unendedList(evidence, listing);
  });
}

export const resourcesAndPrompts: AuditCheck = {
  id: 'resources-prompts',
  title: 'Resources and prompts',
  points: 10,
  conditional: true,
  judge(evidence) {
    const { opened, total, listings } = evidence.contents;
    const judged = opened.filter((each) => !provesNothing(each));
    const findings = judged.flatMap((each): AuditFinding[] => {
      const { subject, exchange } = each;
      const opens = exchange.end === 'result';
      const message = opens
        ? contentFault(each)
        : `It is listed, and does not open. ${describeFailure(evidence, exchange)}`;
      const fix = opens
        ? 'Return content of the declared mimeType, with binary data as base64.'
        : 'Serve it, or take it off the list.';
      return message ? [{ level: 'failure', subject, message, fix, seq: exchange.seq }] : [];
    });
    findings.unshift(...listFindings(evidence));
    if (findings.length > 0 || judged.length > 0)
      return { summary: `Opened ${judged.length} of ${thousands(total)}.`, findings };
    const declared = ['resources', 'prompts'].some((each) => evidence.main?.session.declares(each));
    if ([...listings.flatMap(({ pages }) => pages), ...opened.map(({ exchange }) => exchange)].some(isOffline))
      return { untested: 'The server cannot reach what stands behind it.' };
    if (total > 0 || (declared && listings.length === 0))
      return { untested: 'None could be opened in the time, or with made-up arguments.' };
    return { inapplicable: 'It lists none.' };
  },
};
