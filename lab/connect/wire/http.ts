import { createParser } from 'eventsource-parser';
import { LIMITS } from '../../../fixture-server/protocol/limits.ts';
import { codeOf, messageOf } from '../../util/errors.ts';
import { clip } from '../../util/text.ts';
import type { RecordingTransport } from './recording-transport.ts';

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** The only headers whose values are recorded. Any other may hold a credential. */
const PUBLIC = /^(accept|content-type|location|retry-after|www-authenticate|mcp-(protocol-version|method|name))$/;
const REDIRECTS = 3;

export function shownHeaders(headers: Headers, all: boolean): Record<string, string> {
  const kept = [...headers].filter(([name]) => all || PUBLIC.test(name) || name === 'mcp-session-id');
  return Object.fromEntries(kept.map(([name, value]) => [name, PUBLIC.test(name) ? value : '<secret>']));
}

export function causeOf(error: unknown): string {
  const { cause = error } = error as Error;
  return messageOf(cause) || (codeOf(cause) ?? 'no cause was given');
}

/** Follows a redirect only within the origin, so that neither a request nor a credential goes anywhere else. */
export async function fetchWithin(url: URL, init: RequestInit, hops = REDIRECTS): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: 'manual' });
  const location = response.headers.get('location') ?? '';
  const keepsMethod = [307, 308, ...((init.method ?? 'GET') === 'GET' ? [301, 302, 303] : [])];
  if (hops === 0 || !keepsMethod.includes(response.status) || !URL.canParse(location, url.href)) return response;
  const next = new URL(location, url);
  if (next.origin !== url.origin) return response;
  await response.body?.cancel();
  return fetchWithin(next, init, hops - 1);
}

/** Undefined where the body passes the limit. */
export async function readText({ body }: Response, maxBytes: number): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function withBody({ status, headers }: Response, body: string | ReadableStream | undefined): Response {
  return new Response(body || null, { status, headers });
}

/** Records a request and the head of its response. `sending` is called between the two. */
export async function fetchRecorded(
  recording: RecordingTransport,
  url: URL,
  init: RequestInit,
  sending?: (connection: number) => void,
): Promise<{ response: Response; connection: number; seq: number }> {
  const connection = recording.next;
  const headers = shownHeaders(new Headers(init.headers), true);
  recording.record({ kind: 'http-request', connection, method: init.method ?? 'GET', path: url.href, headers });
  sending?.(connection);
  if (recording.recorder.fatalFault) throw new Error(recording.recorder.fatalFault.detail);
  const response = await fetchWithin(url, init);
  const { status } = response;
  const seq = recording.record({
    kind: 'http-response',
    connection,
    status,
    headers: shownHeaders(response.headers, false),
  });
  return { response, connection, seq };
}

interface StreamWatcher {
  heard(data: string): void;
  tooLarge(): void;
  ended(resumable: boolean, error?: unknown): void;
}

/** The same bytes, each event told to the watcher before it is passed on. */
export function watchEvents(body: ReadableStream<Uint8Array>, watcher: StreamWatcher): ReadableStream<Uint8Array> {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let [size, resumable] = [0, false];
  const parser = createParser({
    onEvent({ event = 'message', data, id }) {
      size = 0;
      resumable ||= id !== undefined;
      if (event === 'message' && data) watcher.heard(data);
    },
  });
  return new ReadableStream({
    async pull(controller) {
      try {
        const { done, value } = await reader.read();
        if (done) {
          watcher.ended(resumable);
          return controller.close();
        }
        size += value.length;
        if (size > LIMITS.messageBytes) {
          watcher.tooLarge();
          await reader.cancel();
          return controller.close();
        }
        parser.feed(decoder.decode(value, { stream: true }));
        controller.enqueue(value);
      } catch (error) {
        watcher.ended(false, error);
        controller.error(error);
      }
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

export function isEventStream({ headers }: Response): boolean {
  return /^text\/event-stream/i.test(headers.get('content-type') ?? '');
}

interface Remote {
  url: string;
  headers: Record<string, string>;
  /** On HTTP+SSE every answer comes on the stream that a GET opens. */
  oldTransport: boolean;
  closed: AbortSignal;
}

/** The `fetch` that an SDK's HTTP transport is given. */
export function recordedFetch(recording: RecordingTransport, remote: Remote): Fetch {
  return async (address, init = {}) => {
    const url = new URL(address);
    if (url.origin !== new URL(remote.url).origin) throw new Error(`${url.origin} is not the server's origin.`);
    const headers = new Headers(init.headers);
    for (const [name, value] of Object.entries(remote.headers)) headers.set(name, value);
    const signal = AbortSignal.any([remote.closed, ...(init.signal ? [init.signal] : [])]);
    const { awaited } = recording;
    let carries = false;
    /** Whether the end of this exchange is the end of the request that is awaited now. */
    const decides = (): boolean =>
      !signal.aborted &&
      ((carries && recording.awaited === awaited) || (remote.oldTransport && init.method !== 'POST'));
    const broke = (error: unknown): void => {
      if (decides()) recording.fail('gone', `The connection failed: ${causeOf(error)}.`);
    };
    const tooLarge = (): void => (decides() ? recording.tooLarge() : undefined);
    try {
      const { response, connection, seq } = await fetchRecorded(
        recording,
        url,
        { ...init, headers, signal },
        (number) => {
          carries = typeof init.body === 'string' && recording.sent(number, init.body) !== undefined;
        },
      );
      const { status, ok, body } = response;
      const http = { status, challenge: response.headers.get('www-authenticate') ?? undefined };
      const heard = (text: string): void => void recording.heard(connection, text, decides() ? http : undefined);
      if (ok && body && isEventStream(response)) {
        const ended = (resumable: boolean, error?: unknown): void => {
          if (error) broke(error);
          else if (decides() && (!resumable || remote.oldTransport))
            recording.fail('gone', 'The server ended the stream with no answer.');
        };
        return withBody(response, watchEvents(body, { heard, tooLarge, ended }));
      }
      const text = await readText(response, LIMITS.messageBytes);
      if (text === undefined) tooLarge();
      const accepted = ok && init.method === 'POST' && (remote.oldTransport || !carries);
      if (text && !accepted && (carries || decides())) heard(text);
      // A refused notification ends the handshake as surely as a refused request.
      if (!accepted && (decides() || (init.method === 'POST' && [401, 429].includes(status)))) {
        const location = response.headers.get('location');
        const what = location ? `, a redirect to ${clip(location, 200)}` : ok ? ', with no answer in it' : '';
        recording.fail('http', `The server sent HTTP ${status}${what}.`, { ...http, seq, body: text });
      }
      return withBody(response, text);
    } catch (error) {
      broke(error);
      throw error;
    }
  };
}
