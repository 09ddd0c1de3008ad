import type { ClientResponse, FixtureSessionContext, Link, Send } from '../context/call.ts';
import { aborted } from '../context/waiting.ts';
import { dig, type JsonObject } from '../protocol/json.ts';
import { ERROR, type Id, idKey, type Message, type Payload, RpcError } from '../protocol/jsonrpc.ts';
import { labError, MESSAGE_TOO_LARGE } from '../protocol/recorder.ts';
import { allowsNullId, META, STATELESS_REVISION } from '../protocol/revisions.ts';
import type { Fixture } from './fixture.ts';

type Request = Extract<Message, { type: 'request' }>;

/** One server process on stdio, or one session on HTTP: the scope of a handshake and of request ids. */
export class Session implements FixtureSessionContext {
  handshake: FixtureSessionContext['handshake'];
  readonly subscribed = new Set<string>();
  reachable = true;
  readonly #asked = new Map<string, (response: ClientResponse) => void>();
  readonly #running = new Map<AbortController, string>();

  constructor(
    private readonly fixture: Fixture,
    readonly push: Send,
  ) {}

  /** Acts on a recorded payload, and resolves to the answer that it is owed, if any. */
  async receive(payload: Payload, link: Link): Promise<JsonObject | JsonObject[] | undefined> {
    if (payload.tooLarge) {
      this.fixture.recorder.abandon(MESSAGE_TOO_LARGE);
      return undefined;
    }
    const answers = await Promise.all(payload.messages.map((message) => this.#take(message, link)));
    const owed = answers.filter((answer) => answer !== undefined);
    return payload.batch && owed.length > 0 ? owed : owed[0];
  }

  async ask(
    request: { id?: Id; method: string; params?: unknown },
    send: Send,
    ms: number,
  ): Promise<ClientResponse | undefined> {
    const { id = `server-${this.#asked.size + 1}`, method, params } = request;
    let response: ClientResponse | undefined;
    this.#asked.set(idKey(id), (given) => {
      response = given;
      this.fixture.progress.changed();
    });
    send({ jsonrpc: '2.0', id, method, params });
    await this.fixture.progress.until(() => response !== undefined, ms);
    return response;
  }

  close(): void {
    for (const controller of this.#running.keys()) controller.abort();
  }

  async #take(message: Message, link: Link): Promise<JsonObject | undefined> {
    if (message.type === 'request') return this.#answer(message, link);
    if (message.type === 'response') this.#asked.get(idKey(message.id))?.(message);
    if (message.type === 'invalid') {
      const revision = this.handshake?.revision ?? this.fixture.speaks[0];
      return message.error.toResponse(message.id ?? (allowsNullId(revision) ? null : undefined));
    }
    if (message.type === 'notification' && message.method === 'notifications/cancelled') {
      const cancelled = idKey(message.params.requestId);
      for (const [controller, key] of this.#running) if (key === cancelled) controller.abort();
    }
    return undefined;
  }

  async #answer({ id, method, params }: Request, link: Link): Promise<JsonObject | undefined> {
    const controller = new AbortController();
    const { signal } = controller;
    this.#running.set(controller, idKey(id));
    try {
      const stateless = this.isStateless(method, params);
      const call = { id, method, params, stateless, signal, link, session: this, fixture: this.fixture };
      const result = await Promise.race([this.fixture.dispatch(call), aborted(signal)]);
      return signal.aborted ? undefined : { jsonrpc: '2.0', id, result };
    } catch (error) {
      if (signal.aborted) return undefined;
      if (error instanceof RpcError) return error.toResponse(id);
      this.fixture.recorder.abandon(labError(error));
      return new RpcError(ERROR.internal, 'Internal error').toResponse(id);
    } finally {
      this.#running.delete(controller);
    }
  }

  isStateless(method: string, params: JsonObject): boolean {
    if (method === 'initialize' || !this.fixture.speaks.includes(STATELESS_REVISION)) return false;
    const version = dig(params, '_meta', META.version);
    if (version === undefined) return method === 'server/discover';
    return version !== this.handshake?.revision;
  }
}
