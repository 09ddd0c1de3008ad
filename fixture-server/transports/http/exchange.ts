import type { IncomingMessage, ServerResponse } from 'node:http';
import type { HttpRequest, HttpStyle } from '../../behaviours/behaviour.ts';
import { asReceived, type WireEvent } from '../../protocol/events.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { decode, encode, type Id, type Payload, RpcError } from '../../protocol/jsonrpc.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { MESSAGE_TOO_LARGE, type WireRecorder } from '../../protocol/recorder.ts';
import { allowsNullId } from '../../protocol/revisions.ts';
import { fingerprinted, recordedAuthorization } from '../../protocol/secrets.ts';
import { readBody } from '../loopback.ts';
import { VERSION_HEADER } from './headers.ts';

type Headers = Record<string, string>;
type Foreign = Extract<WireEvent, { kind: 'http-request' }>['foreign'];

const CREDENTIALS = /^(authorization|proxy-authorization|cookie)$/;

/** A code of the range that JSON-RPC leaves to servers, so that no client reads a meaning into it. */
const TRANSPORT_ERROR = -32000;

/** One HTTP request and its response. Each part is recorded before it is acted on or sent. */
export class HttpExchange implements HttpRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: Headers;
  /** Aborts when the response has ended, from either side. */
  readonly closed: AbortSignal;
  #ended = false;
  #requestId: Id | undefined;

  constructor(
    private readonly incoming: IncomingMessage,
    private readonly outgoing: ServerResponse,
    private readonly connection: number,
    private readonly recorder: WireRecorder,
    readonly style: HttpStyle,
    /** The fixture's revisions, newest first. */
    private readonly speaks: string[] = [],
  ) {
    this.method = incoming.method ?? '';
    this.url = new URL(`http://fixture${incoming.url?.startsWith('/') ? incoming.url : '/'}`);
    this.headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]));
    const closing = new AbortController();
    this.closed = closing.signal;
    outgoing.on('close', () => {
      if (!this.#ended) recorder.record({ kind: 'http-close', connection, by: 'client' });
      this.#ended = true;
      closing.abort();
    });
  }

  /** `guarded` keeps the fingerprint of a token that the fixture issued. */
  recordRequest(foreign: Foreign, guarded = false): boolean {
    const { connection, method, incoming } = this;
    const kept = Object.entries(this.headers).map(([name, value]) => {
      if (guarded && name === 'authorization') return [name, recordedAuthorization(value)];
      return [name, CREDENTIALS.test(name) ? '<secret>' : value];
    });
    const event = {
      connection,
      method,
      path: fingerprinted(incoming.url ?? ''),
      headers: Object.fromEntries(kept),
      foreign,
    };
    return this.#recorded({ kind: 'http-request', ...event });
  }

  /** Undefined where there is nothing to act on, and nobody to answer. */
  async readPayload(): Promise<Payload | undefined> {
    const body = await readBody(this.incoming, LIMITS.messageBytes);
    if (body === 'too-large') this.recorder.abandon(MESSAGE_TOO_LARGE);
    if (typeof body === 'string') {
      this.outgoing.destroy();
      return undefined;
    }
    const received = asReceived(body);
    if (!this.#recorded({ kind: 'message', connection: this.connection, from: 'client', ...received }))
      return undefined;
    const payload = decode(received.base64 ? '' : received.text);
    const [first] = payload.messages;
    if (!payload.batch && first?.type === 'request') this.#requestId = first.id;
    return payload;
  }

  respond(status: number, headers: Headers = {}, message?: JsonObject | JsonObject[]): void {
    const text = message && encode(message);
    if (!this.#head(status, text ? { 'content-type': this.#type('application/json'), ...headers } : headers)) return;
    if (text && !this.#recorded({ kind: 'message', connection: this.connection, from: 'server', text })) return;
    this.#ended = true;
    this.outgoing.end(text);
  }

  /** Refuses a request for a reason of the transport's, not of the message's. */
  refuse(status: number, reason: string, headers: Headers = {}): void {
    const revision = this.speaks.find((each) => each === this.headers[VERSION_HEADER]) ?? this.speaks[0];
    const id = allowsNullId(revision) ? null : this.#requestId;
    this.respond(status, headers, new RpcError(TRANSPORT_ERROR, reason).toResponse(id));
  }

  openStream(headers: Headers = {}): void {
    const stream = { 'content-type': this.#type('text/event-stream'), 'cache-control': 'no-cache', ...headers };
    if (this.#head(200, stream)) this.outgoing.flushHeaders();
  }

  /** An event that holds no message, such as an id to resume from. */
  writeFields(fields: [string, string][]): void {
    if (this.#ended) return;
    this.outgoing.write(
      this.style.frame?.(fields) ?? `${fields.map(([name, value]) => `${name}: ${value}\n`).join('')}\n`,
    );
  }

  writeMessage(message: JsonObject | JsonObject[], eventId?: string): void {
    const text = encode(message);
    if (this.#ended || !this.#recorded({ kind: 'message', connection: this.connection, from: 'server', text, eventId }))
      return;
    const id: [string, string][] = eventId ? [['id', eventId]] : [];
    this.writeFields([['event', 'message'], ...id, ['data', text]]);
  }

  endStream(): void {
    if (this.#ended || !this.#recorded({ kind: 'http-close', connection: this.connection, by: 'server' })) return;
    this.#ended = true;
    this.outgoing.end();
  }

  #type(type: string): string {
    return type + (this.style.contentTypeSuffix ?? '');
  }

  #head(status: number, headers: Headers): boolean {
    if (this.#ended || !this.#recorded({ kind: 'http-response', connection: this.connection, status, headers }))
      return false;
    this.outgoing.writeHead(status, headers);
    return true;
  }

  /** Once the recording has ended, nothing more may pass. */
  #recorded(event: Parameters<WireRecorder['record']>[0]): boolean {
    if (this.recorder.record(event)) return true;
    this.#ended = true;
    this.outgoing.destroy();
    return false;
  }
}
