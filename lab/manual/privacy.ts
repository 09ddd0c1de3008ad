// A real client with a real account says things about its user that one of the lab's does not.
import { homedir } from 'node:os';
import { isObject, tryParse } from '../../fixture-server/protocol/json.ts';
import type { FixedAddress } from '../../fixture-server/transports/http/serve.ts';
import type { Test } from '../cases/schema.ts';
import { commandClient } from '../harness/client-under-test.ts';
import { privateTo } from '../harness/privacy.ts';
import type { Event } from '../recording/events.ts';
import { redactor } from '../recording/redact.ts';

const REMOVED = '<removed>';
const PUBLIC_HEADERS = /^(accept|content-type|content-length|last-event-id|user-agent|mcp-.*)$/;
/** A sign-in is judged by these. */
const HARMLESS_HEADER = /^(host: (127\.0\.0\.1|localhost):\d+|authorization: Bearer <token \w+>)$/i;
const PUBLIC_META = /^(io\.modelcontextprotocol\/.*|progressToken)$/;
/** It does not begin at the letter of an escape such as \n. */
const EMAIL = /(?:(?<![\w.+\\-])|(?<=\\[nrt]))[\w.+-]{1,64}@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}\b/gi;

function only(pattern: RegExp, values: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, pattern.test(name) ? value : REMOVED]),
  );
}

/** Whether a root's URI is well formed is judged, so its punctuation stays. */
function unnamed(root: unknown): unknown {
  if (!isObject(root)) return root;
  const { uri, name } = root;
  const words = /^[a-z]+:\/\/|(%[0-9a-f]{2}|[\p{L}\p{N}])+/giu;
  return {
    ...root,
    ...(typeof uri === 'string' ? { uri: uri.replace(words, (scheme, word) => (word ? 'x' : scheme)) } : {}),
    ...(typeof name === 'string' ? { name: REMOVED } : {}),
  };
}

/** Wherever they are: in a request, in an answer, or in an answer that a stateless request carries. */
function withoutPrivateParts(value: unknown, key?: string): unknown {
  if (key === 'arguments') return value;
  if (Array.isArray(value)) return value.map((each) => withoutPrivateParts(key === 'roots' ? unnamed(each) : each));
  if (!isObject(value)) return value;
  if (key === '_meta') return only(PUBLIC_META, value);
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, withoutPrivateParts(each, name)]));
}

/** Without the values of the headers that a tunnel or a vendor adds, of a vendor's own `_meta`, or the names of folders. */
export function withoutIdentifiers(event: Event): Event {
  if (event.kind === 'http-request') {
    const harmless = Object.entries(event.headers).filter((header) => HARMLESS_HEADER.test(header.join(': ')));
    return {
      ...event,
      headers: { ...(only(PUBLIC_HEADERS, event.headers) as Record<string, string>), ...Object.fromEntries(harmless) },
    };
  }
  if (event.kind !== 'message' || event.from !== 'client') return event;
  const message = tryParse(event.text);
  const text = JSON.stringify(withoutPrivateParts(message));
  return text === JSON.stringify(message) ? event : { ...event, text };
}

/** Takes out what a run does, and also the session's address and anything that looks like an e-mail address. */
export function sessionRedactor(test: Test, { secret, publicOrigin }: FixedAddress): (text: string) => string {
  const local = privateTo(commandClient({ line: 'operate' }), test, homedir(), undefined);
  const paths = local.paths.filter(([, word]) => word !== '<test>');
  const secrets = [secret, ...(publicOrigin ? [new URL(publicOrigin).host] : [])];
  const redact = redactor({ ...local, paths, secrets }, { test });
  return (text) => redact(text.replace(EMAIL, '<email>'));
}
