import { randomUUID } from 'node:crypto';
import type { Fixture } from '../../core/fixture.ts';
import { Session } from '../../core/session.ts';
import type { Payload } from '../../protocol/jsonrpc.ts';
import type { HttpExchange } from './exchange.ts';
import { SESSION_HEADER, VERSION_HEADER } from './headers.ts';
import { ResumableStream } from './stream.ts';

const STANDALONE = 'get';

interface HttpSession {
  session: Session;
  /** By name. The one for messages that belong to no request is `STANDALONE`. */
  streams: Map<string, ResumableStream>;
}

/** Streamable HTTP in the handshake revisions: sessions, the GET stream, resumption and DELETE. */
export class HandshakeHttp {
  readonly #sessions = new Map<string, HttpSession>();

  constructor(private readonly fixture: Fixture) {}

  async post(exchange: HttpExchange, payload: Payload): Promise<void> {
    const [first] = payload.messages;
    const opening = !payload.batch && first?.type === 'request' && first.method === 'initialize';
    const id = opening ? randomUUID() : undefined;
    const found = id ? this.#open(id) : this.#find(exchange);
    if (!found) return;

    const headers: Record<string, string> = id ? { [SESSION_HEADER]: id } : {};
    let stream: ResumableStream | undefined;
    const streaming = (): ResumableStream => {
      if (stream) return stream;
      const name = `post${found.streams.size}`;
      stream = new ResumableStream(name);
      found.streams.set(name, stream);
      stream.attach(exchange, headers);
      return stream;
    };
    const answer = await found.session.receive(payload, {
      send: (message) => streaming().send(message),
      interrupt: (retryMs) => streaming().interrupt(retryMs),
    });

    const asked = payload.messages.some(({ type }) => type === 'request');
    if (id && !found.session.handshake) {
      this.#sessions.delete(id);
      exchange.respond(400, {}, answer);
    } else if (!asked) exchange.respond(answer ? 400 : 202, {}, answer);
    else if (answer && !stream && !exchange.style.alwaysStream) exchange.respond(200, headers, answer);
    else {
      if (answer) streaming().send(answer);
      streaming().complete();
    }
  }

  get(exchange: HttpExchange): void {
    const found = this.#find(exchange);
    if (!found) return;
    const lastEvent = exchange.headers['last-event-id'];
    const [, name = '', after] = lastEvent === undefined ? ['', STANDALONE] : (/^(\w+)-(\d+)$/.exec(lastEvent) ?? []);
    const stream = found.streams.get(name);
    if (!stream) {
      exchange.refuse(400, 'Unknown Last-Event-ID');
      return;
    }
    stream.attach(exchange, {}, after === undefined ? undefined : Number(after));
    if (name === STANDALONE) found.session.reachable = true;
    this.fixture.progress.changed();
  }

  delete(exchange: HttpExchange): void {
    if (!this.#find(exchange)) return;
    exchange.respond(200);
    this.#forget(exchange.headers[SESSION_HEADER] ?? '');
  }

  forgetSessions(): void {
    for (const id of this.#sessions.keys()) this.#forget(id);
  }

  #forget(id: string): void {
    const found = this.#sessions.get(id);
    this.#sessions.delete(id);
    found?.session.close();
    found?.streams.get(STANDALONE)?.complete();
  }

  #open(id: string): HttpSession {
    const standalone = new ResumableStream(STANDALONE);
    const session = new Session(this.fixture, (message) => standalone.send(message));
    session.reachable = false;
    const opened = { session, streams: new Map([[STANDALONE, standalone]]) };
    this.#sessions.set(id, opened);
    return opened;
  }

  /** Refuses the request itself where it names no live session, or a version that the fixture does not speak. */
  #find(exchange: HttpExchange): HttpSession | undefined {
    const { [SESSION_HEADER]: id, [VERSION_HEADER]: version } = exchange.headers;
    const found = this.#sessions.get(id ?? '');
    const spoken =
      version === undefined || [...this.fixture.speaks, found?.session.handshake?.revision].includes(version);
    if (id === undefined) exchange.refuse(400, 'Send initialize first, and then its Mcp-Session-Id');
    else if (!found) exchange.refuse(404, 'Session not found');
    else if (!spoken) exchange.refuse(400, 'Unsupported MCP-Protocol-Version');
    else return found;
    return undefined;
  }
}
