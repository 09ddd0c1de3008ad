import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import { stringify } from 'lossless-json';
import { asObject, dig, type JsonObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { META } from '../../fixture-server/protocol/revisions.ts';
import { fault } from './faults.ts';
import { fetchSignedIn } from './oauth.ts';
import { type Listener, Refused, type Wire } from './wire.ts';

interface Entry {
  url: string;
  headers?: Record<string, string>;
}

type Headers = Record<string, string>;

function request(
  entry: Entry,
  method: string,
  headers: Headers,
  message?: JsonObject,
  url: string = entry.url,
): Promise<Response> {
  const accept = fault('accept-json') ? 'application/json' : 'application/json, text/event-stream';
  return fetchSignedIn(url, {
    method,
    headers: {
      accept,
      'content-type': 'application/json',
      ...(fault('drop-headers') ? {} : entry.headers),
      ...headers,
    },
    body: message && stringify(message),
    redirect: fault('no-redirect') ? 'manual' : 'follow',
  });
}

/** Reads a stream to its end, and gives where and when to resume it. */
async function readEvents(
  response: Response,
  take: (data: string, event?: string) => void,
): Promise<{ id?: string; retry?: number }> {
  const resume: { id?: string; retry?: number } = {};
  const parser = createParser({
    onRetry: (retry) => Object.assign(resume, { retry }),
    onEvent({ id, event, data }) {
      resume.id = id ?? resume.id;
      if (data) take(fault('one-data-line') ? (data.split('\n')[0] ?? '') : data, event);
    },
  });
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) parser.feed(text);
  return resume;
}

/** Written apart from the fixture's own code for these headers, so that each checks the other. */
function mirror({ method, params }: JsonObject, inputSchema: unknown): Headers {
  const version = dig(params, '_meta', META.version);
  if (version === undefined) return {};
  if (fault('no-mirror')) return { 'mcp-protocol-version': String(version) };
  const { name, uri, taskId, arguments: values } = asObject(params);
  const marked = Object.entries(asObject(dig(inputSchema, 'properties')))
    .filter(([, property]) => /^[\w-]+$/.test(String(dig(property, 'x-mcp-header') ?? '')))
    .map(([key, property]) => [`mcp-param-${dig(property, 'x-mcp-header')}`, dig(values, key)]);
  const wrap = (text: string): string =>
    /^[ -~]*$/.test(text) || fault('no-base64') ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
  const all = [
    ['mcp-protocol-version', version],
    ['mcp-method', method],
    ['mcp-name', name ?? uri ?? taskId],
    ...marked,
  ];
  return Object.fromEntries(
    all.filter(([, value]) => value !== undefined).map(([key, value]) => [key, wrap(String(value))]),
  );
}

export function streamableWire(entry: Entry, listener: Listener): Wire {
  const session: Headers = {};
  const deliver = (data: string): void => listener.message(asObject(tryParse(data)));

  async function follow(response: Response): Promise<void> {
    const { id, retry } = await readEvents(response, deliver);
    if (id === undefined || retry === undefined) return;
    if (fault('no-resume')) return listener.lost('The stream closed.');
    if (!fault('resume-at-once')) await sleep(retry);
    await follow(await request(entry, 'GET', { ...session, 'last-event-id': id }));
  }

  return {
    async send(message, inputSchema) {
      const opening = message.method === 'initialize';
      const response = await request(
        entry,
        'POST',
        opening ? {} : { ...session, ...mirror(message, inputSchema) },
        message,
      );
      const id = response.headers.get('mcp-session-id');
      if (id && !fault('forget-session')) session['mcp-session-id'] = id;
      const given = response.headers.get('content-type') ?? '';
      const type = fault('exact-content-type') ? given : given.split(';')[0];
      if (type === 'text/event-stream' && !fault('only-json')) return follow(response);
      const body = type === 'application/json' && !fault('only-streams') ? asObject(await response.json()) : {};
      const expired = response.status === 404 && session['mcp-session-id'] !== undefined;
      if (body.id !== undefined && body.id === message.id && !expired) listener.message(body);
      else if (response.status !== 202) throw new Refused(response.status);
    },
    async settle(version) {
      session['mcp-protocol-version'] = fault('offered-version') ? '2025-11-25' : version;
      if (fault('no-get')) return;
      const stream = await request(entry, 'GET', session);
      if (stream.ok) follow(stream).catch(() => {});
      else if (fault('needs-get')) throw new Refused(stream.status);
    },
    async close() {
      if (session['mcp-session-id'] && !fault('no-delete')) await request(entry, 'DELETE', session);
    },
  };
}

export function legacySseWire(entry: Entry, listener: Listener): Wire {
  const endpoint = new Promise<string>((resolve, reject) => {
    const take = (data: string, event?: string): void =>
      event === 'endpoint' ? resolve(new URL(data, entry.url).href) : listener.message(asObject(tryParse(data)));
    request(entry, 'GET', {})
      .then((response) => readEvents(response, take))
      .then(() => reject(new Refused(0)), reject);
  });
  return {
    async send(message) {
      const url = await endpoint;
      if (fault('no-legacy-sse')) throw new Refused(0);
      await request(entry, 'POST', {}, message, url);
    },
    settle: async () => {},
    close: async () => {},
  };
}
