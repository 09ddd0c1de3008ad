import type { BehaviourHooks, HttpRequest } from '../behaviours/behaviour.ts';
import { startBehaviours } from '../behaviours/index.ts';
import type { Call, FixtureContext, Handler, Method } from '../context/call.ts';
import { type Catalog, type CatalogEntry, LIST_KINDS } from '../context/entries.ts';
import { Progress } from '../context/waiting.ts';
import { asObject, dig, isObject, type JsonObject } from '../protocol/json.ts';
import { ERROR, type Payload, RpcError } from '../protocol/jsonrpc.ts';
import type { WireRecorder } from '../protocol/recorder.ts';
import { META, REVISIONS, type Revision, STATELESS_REVISION } from '../protocol/revisions.ts';
import { buildCatalog } from './catalog.ts';
import type { ServerDefinition } from './definition.ts';
import { METHODS, SERVER_INFO } from './methods.ts';
import { Subscriptions } from './subscriptions.ts';

/** Part of every case hash. Raise it when the same case would put something else on the wire. */
export const FIXTURE_REVISION = 2;

/** Long enough for a client to consult its model. One that stays silent is then judged, not timed out. */
const ANSWER_MS = 15_000;

/** Makes the fixture a protected resource. */
export interface Guard {
  /** What the fixture's origin serves besides its endpoint. */
  routes: { fetch(request: Request, bindings: object): Response | Promise<Response> };
  /** Whether a request may go on. If not, it has been answered. */
  admit(exchange: HttpRequest, payload: Payload | undefined): Promise<boolean>;
}

export interface FixtureOptions {
  /** Steps in before any behaviour. */
  outer?: BehaviourHooks;
  /** How long the client may take to answer a request of the server's. */
  answerMs?: number;
}

/** The MCP server of one test. Every connection of the test shares it. */
export class Fixture implements FixtureContext {
  readonly speaks: Revision[];
  readonly instructions: string | undefined;
  readonly catalog: Catalog;
  readonly capabilities: Record<string, JsonObject> = {};
  readonly methods = new Map<string, Method>(Object.entries(METHODS));
  readonly subscriptions = new Subscriptions();
  readonly progress = new Progress();
  readonly answered = new Set<string>();
  hasChanged = false;
  readonly used = new Set<CatalogEntry>();
  stallsUntil = 0;
  resultSize: number | undefined;
  origin = '';
  url = '';
  guard: Guard | undefined;
  readonly answerMs: number;
  readonly hooks: BehaviourHooks[];
  /** Gives the result of a request, or throws the `RpcError` to answer with. */
  readonly dispatch: Handler;
  #connections = 0;

  /** `definition` has its placeholders filled in. */
  constructor(
    definition: ServerDefinition,
    public nonce: string,
    readonly recorder: WireRecorder,
    { outer, answerMs = ANSWER_MS }: FixtureOptions = {},
  ) {
    this.speaks = [...(definition.speaks ?? REVISIONS)].sort().reverse();
    this.instructions = definition.instructions;
    this.catalog = buildCatalog(definition);
    for (const kind of LIST_KINDS) if (definition[kind]) this.capabilities[kind] = {};
    this.answerMs = answerMs;
    this.hooks = [...(outer ? [outer] : []), ...startBehaviours(definition.behaviours, this)];
    this.dispatch = this.#wrap('receive', (call) => this.#serve(call));
  }

  nextConnection(): number {
    return ++this.#connections;
  }

  declare(name: string, settings: JsonObject = {}): void {
    this.capabilities[name] = { ...this.capabilities[name], ...settings };
  }

  unsupportedVersion(requested: string): RpcError {
    return new RpcError(ERROR.unsupportedVersion, 'Unsupported protocol version', {
      supported: this.speaks,
      requested,
    });
  }

  #wrap(hook: 'receive' | 'answer', innermost: Handler): Handler {
    return this.hooks.reduceRight<Handler>((next, hooks) => {
      const around = hooks[hook];
      return around ? (call) => around(call, next) : next;
    }, innermost);
  }

  async #serve(call: Call): Promise<JsonObject> {
    const method = this.#admit(call);
    const result = await this.#wrap('answer', method.handle)(call);
    this.answered.add(call.method);
    this.progress.changed();
    if (!call.stateless) return result;
    const caching = method.cacheable && !result.resultType ? { ttlMs: 0, cacheScope: 'private' } : {};
    const _meta = { ...asObject(result._meta), [META.serverInfo]: SERVER_INFO };
    return { resultType: 'complete', ...caching, ...result, _meta };
  }

  /** Refuses what a conforming server refuses: success for an unknown method would break a client's fallback. */
  #admit({ method: name, params, stateless, session }: Call): Method {
    const version = dig(params, '_meta', META.version);
    if (stateless && typeof version === 'string' && version !== STATELESS_REVISION) {
      throw this.unsupportedVersion(version);
    }
    const method = this.methods.get(name);
    const otherGeneration = method?.only === (stateless ? 'handshake' : 'stateless');
    if (!method || otherGeneration || (method.capability && !this.capabilities[method.capability])) {
      throw new RpcError(ERROR.unknownMethod, 'Method not found');
    }
    const introduced = stateless
      ? typeof version === 'string' && isObject(dig(params, '_meta', META.capabilities))
      : session.handshake !== undefined || name === 'initialize' || name === 'ping';
    if (introduced) return method;
    if (!this.speaks.includes(STATELESS_REVISION)) throw new RpcError(ERROR.invalidRequest, 'Send initialize first');
    throw new RpcError(
      ERROR.invalidParams,
      `Without a handshake, _meta needs ${META.version} and ${META.capabilities}`,
    );
  }
}
