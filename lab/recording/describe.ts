import { asObject, isObject } from '../../fixture-server/protocol/json.ts';
import { plural } from '../util/text.ts';
import { parseBounded } from './bounded.ts';
import { describeOAuth } from './describe-oauth.ts';
import type { Event, EventOf, Note, Part } from './events.ts';

/** A message without the envelope that every one repeats. */
function gist(text: string): string {
  const message = parseBounded(text);
  if (!isObject(message) || message.jsonrpc !== '2.0') return text;
  const { _meta: _envelope, ...body } = asObject(message.params ?? message.result ?? message.error);
  const name = typeof message.method === 'string' ? message.method : 'error' in message ? 'error' : 'result';
  const id = message.id === undefined ? '' : ` #${JSON.stringify(message.id)}`;
  const telling = Object.entries(body).filter(
    ([key, value]) => !/^(ttlMs|cacheScope)$/.test(key) && !(key === 'resultType' && value === 'complete'),
  );
  return `${name}${id} ${telling.length > 0 ? JSON.stringify(Object.fromEntries(telling)) : ''}`;
}

function partInWords({ role, text, media, resultOf, isError }: Part): string {
  const place = resultOf === undefined ? role : `${isError ? 'error' : 'result'} of ${resultOf}`;
  return `${place}: ${media ? `${media.kind} (${media.mediaType})` : text}`;
}

/** What is kept of a request for a later judge. */
function background({ notices = [], noticesLeftOut, flags, toolSetup }: EventOf<'model-request'>): string[] {
  const said = notices.map((notice) => `notice in ${partInWords(notice)}`);
  if (noticesLeftOut) said.push(`${plural(noticesLeftOut, 'notice')} left out`);
  if (flags) said.push(`flags ${JSON.stringify(flags)}`);
  if (!toolSetup) return said;
  const { toolFlags = [], hiddenTools, otherTools } = toolSetup;
  return [
    ...said,
    ...(hiddenTools ? [`hides ${hiddenTools.join(', ')}`] : []),
    `other tools ${JSON.stringify(otherTools)}`,
    ...toolFlags.map(
      (each) => `flags of ${each.tools?.join(', ') ?? "the fixture's tools"} ${JSON.stringify(each.flags)}`,
    ),
  ];
}

function modelRequest(event: EventOf<'model-request'>, full: boolean): string {
  const { purpose, tools, retired = [], parts } = event;
  const offers = tools?.length
    ? [`offers ${full ? JSON.stringify(tools) : tools.map(({ name }) => name).join(', ')}`]
    : [];
  const holds =
    [...parts.map(partInWords), ...offers, ...retired.map((name) => `says that ${name} is gone`)].join('; ') ||
    'nothing new of the fixture';
  const all = [holds, ...(full ? background(event) : [])].join('; ');
  return purpose === 'turn' ? all : `(${purpose}) ${all}`;
}

/** An event of a kind that only a newer lab knows. */
function describeNewer({
  seq: _seq,
  ms: _ms,
  kind,
  ...rest
}: {
  seq: number;
  ms: number;
  kind: string;
}): [string, string] {
  return ['unknown', `${kind} ${JSON.stringify(rest)}`];
}

/** Who acted, and what they did. */
export function describeEvent(event: Event | Note, full: boolean): [string, string] {
  switch (event.kind) {
    case 'message': {
      const ending = event.ending ? ` (line ending: ${event.ending})` : '';
      return [
        event.from === 'client' ? 'client → server' : 'server → client',
        (full ? event.text : gist(event.text)) + ending,
      ];
    }
    case 'note':
      return [event.from, event.text];
    case 'server-start':
      return ['server', `process ${event.connection} started`];
    case 'server-stop':
      return ['server', `process ${event.connection} ended: ${event.signal ?? event.how}`];
    case 'server-stderr':
      return ['server', `wrote ${plural(event.bytes, 'byte')} to stderr`];
    case 'http-request': {
      const telling = Object.entries(event.headers).filter(
        ([name]) => full || /^(mcp-|last-event-id|x-|authorization)/.test(name),
      );
      const foreign = event.foreign ? ` (foreign ${event.foreign})` : '';
      return [
        'client → server',
        `HTTP ${event.connection}: ${event.method} ${event.path}${foreign} ${telling.map((header) => header.join(': ')).join(', ')}`,
      ];
    }
    case 'http-response':
      return [
        'server → client',
        `HTTP ${event.connection}: ${event.status} ${Object.values(event.headers).join(', ')}`,
      ];
    case 'http-close':
      return [event.by, `HTTP ${event.connection}: closed`];
    case 'oauth-request':
    case 'oauth-response':
      return describeOAuth(event);
    case 'client-step':
      return ['client', event.text];
    case 'operator-note':
      return ['operator', `note: ${event.text}`];
    case 'client-start':
      if (event.operated) return ['operator', `was asked: ${event.prompt}`];
      return ['client', event.prompt ? `started with: ${event.prompt}` : 'started'];
    case 'client-output':
      return ['client', `${event.stream}: ${event.text.trim()}`];
    case 'client-exit':
      return ['client', `${event.outcome}. ${event.detail}`];
    case 'model-request':
      return ['client → model', modelRequest(event, full)];
    case 'model-reply':
      return [
        'model → client',
        event.calls.map((call) => `${call.id}: ${call.name} ${call.arguments}`).join('; ') || event.text,
      ];
    case 'fault':
      return ['lab', `${event.cause}. ${event.detail}`];
    default:
      return describeNewer(event);
  }
}
