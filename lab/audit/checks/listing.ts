import { ToolSchema as StatelessTool } from '@modelcontextprotocol/core';
import { ToolSchema as HandshakeTool } from '@modelcontextprotocol/sdk/types.js';
import { asObject, dig, stringsIn } from '../../../fixture-server/protocol/json.ts';
import { ERROR } from '../../../fixture-server/protocol/jsonrpc.ts';
import { type ConnectionAttempt, toolsOf } from '../../connect/connection.ts';
import { schemaFault } from '../../connect/schema.ts';
import { isTool } from '../../connect/tool.ts';
import type { Exchange } from '../../connect/wire/exchange.ts';
import type { Listing } from '../../connect/wire/list.ts';
import { describeSdkError } from '../../connect/wire/sdks.ts';
import { MAX_DEPTH, TOO_DEEP } from '../../recording/bounded.ts';
import { groupBy } from '../../util/collections.ts';
import { clip, plural } from '../../util/text.ts';
import { type Evidence, listedIn } from '../probe.ts';
import { type AuditCheck, type AuditFinding, describeFailure, excerptOf } from './check.ts';

const SCHEMAS_MS = 5000;

/** Why a list has no end, or no page at all. */
export function unendedList(evidence: Evidence, { method, pages, entries, cut }: Listing): AuditFinding[] {
  const last = pages.at(-1) as Exchange;
  if (!cut || last.end === 'unsent') return [];
  const page = pages.length > 1 ? `Page ${pages.length} of ${method}` : method;
  const said = {
    failed: [
      last.end === 'result'
        ? `${page} was answered with no list.`
        : `${page} failed. ${describeFailure(evidence, last)}`,
      'Answer it with a list, or do not declare the capability.',
    ],
    loop: [
      `${method} goes round in a circle: its cursor leads back to a page that it gave before.`,
      'Leave nextCursor out of the last page.',
    ],
    limit: [
      `${method} had not ended after ${plural(pages.length, 'page')} and ${plural(entries.length, 'item')}.`,
      'Leave nextCursor out of the last page, and keep the list to what a model can choose from.',
    ],
  } as const;
  return [{ level: 'failure', message: said[cut][0], fix: said[cut][1], seq: last.seq }];
}

export function isUnknownMethod({ end, body }: Exchange): boolean {
  return end === 'error' && dig(body, 'code') === ERROR.unknownMethod;
}

function brokenBy(entry: unknown, { session }: ConnectionAttempt, thorough: boolean): string | undefined {
  if (stringsIn(entry).includes(TOO_DEEP))
    return `It is nested more than ${MAX_DEPTH} levels deep, which some JSON parsers refuse.`;
  const { error } = (session.generation === 'handshake' ? HandshakeTool : StatelessTool).safeParse(entry);
  if (error) return `The official SDK refuses it, and with it the whole list: ${clip(describeSdkError(error), 200)}.`;
  for (const key of thorough ? ['inputSchema', 'outputSchema'] : []) {
    const fault = schemaFault(asObject(entry)[key]);
    if (fault) return `Its ${key} ${clip(fault, 200)}.`;
  }
  return undefined;
}

function findingsOf(evidence: Evidence, attempt: ConnectionAttempt, deadline: number): AuditFinding[] {
  const entries = attempt.tools?.entries ?? [];
  const broken = entries.flatMap(({ entry, seq }, index): AuditFinding[] => {
    const message = brokenBy(entry, attempt, performance.now() < deadline);
    const subject = isTool(entry) ? entry.name : `entry ${index + 1}`;
    const fix =
      'Give it a name and a valid inputSchema of type "object". One broken definition can keep every tool from loading.';
    return message
      ? [
          {
            level: 'failure',
            subject,
            message,
            fix,
            seq,
            excerpt: excerptOf(evidence, entry),
            ceiling: 'broken-definition',
          },
        ]
      : [];
  });
  const named = groupBy(
    entries.flatMap(({ entry, seq }) => (isTool(entry) ? [{ name: entry.name, seq }] : [])),
    ({ name }) => name,
  );
  const names = [...named].flatMap(([subject, all]): AuditFinding[] => {
    const { seq } = all.at(-1) as { seq: number };
    const twice: AuditFinding = {
      level: 'failure',
      subject,
      message: `${all.length} tools have this name.`,
      fix: 'Give each tool a name of its own.',
      seq,
    };
    const invalid: AuditFinding = {
      level: 'failure',
      subject,
      message: 'The name is not 1 to 128 letters, digits, "_", "-" and ".".',
      fix: 'Rename it. Model providers refuse other names.',
      seq,
    };
    return [
      ...(all.length > 1 && attempt.tools?.cut === undefined ? [twice] : []),
      ...(/^[\w.-]{1,128}$/.test(subject) ? [] : [invalid]),
    ];
  });
  return [...(attempt.tools ? unendedList(evidence, attempt.tools) : []), ...broken, ...names];
}

export const listsTools: AuditCheck = {
  id: 'lists-tools',
  title: 'Lists its tools',
  points: 10,
  judge(evidence) {
    const main = evidence.main as ConnectionAttempt;
    const { pages, cut } = main.tools as Listing;
    const last = pages.at(-1) as Exchange;
    if (pages.length === 1 && last.end === 'error' && !main.session.declares('tools'))
      return { inapplicable: 'It has no tools.' };
    if (cut && last.end === 'unsent') return { untested: last.detail ?? '' };
    const deadline = performance.now() + SCHEMAS_MS;
    // A list that fails in the newest revision alone is that check's finding.
    const judged = evidence.attempts.filter((each) => each === main || each.session.generation === 'handshake');
    return {
      summary: `${plural(toolsOf(main.tools).length, 'tool')} on ${plural(pages.length, 'page')}.`,
      findings: judged.flatMap((each) => findingsOf(evidence, each, deadline)),
    };
  },
};

/** The definitions that the checks of tools look at, or why there are none. */
export function toolsToJudge({
  main,
}: Evidence): ReturnType<typeof listedIn> | { untested: string } | { inapplicable: string } {
  const listed = listedIn([main?.tools]);
  if (listed.length > 0) return listed;
  const unlisted = main?.tools?.cut && (main.session.declares('tools') || main.tools.pages[0]?.end !== 'error');
  return unlisted || main?.tools?.entries.length
    ? { untested: 'No tool could be listed.' }
    : { inapplicable: 'It has no tools.' };
}
