import { createParser } from 'eventsource-parser';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { LIMITS } from '../../fixture-server/protocol/limits.ts';
import type { Ask } from '../cases/schema.ts';
import { messageOf } from '../util/errors.ts';
import { clip } from '../util/text.ts';
import type { ModelContext, SortedRequest } from './context.ts';
import type { Dialect, Reply } from './dialect.ts';
import type { Observer } from './observer.ts';
import { callFor } from './script.ts';

/** The user's own provider. */
export interface Upstream {
  url: string;
  /** Undefined where the client brings its own. */
  key: string | undefined;
}

const NOT_FORWARDED = /^(host|connection|keep-alive|transfer-encoding|upgrade|expect|content-length|accept-encoding)$/;

function valuesOf(body: string, type: string | null): unknown[] {
  if (!type?.includes('text/event-stream')) return [tryParse(body)];
  const values: unknown[] = [];
  createParser({ onEvent: ({ data }) => values.push(tryParse(data)) }).feed(`${body}\n\n`);
  return values;
}

/** Stands between a client and a real provider. The client holds only a token; the real key is put in here. */
export class LiveProxy {
  /** The asks that the model had the means to carry out, and whether it did. */
  readonly #possible = new Map<Ask, boolean>();

  constructor(
    private readonly context: ModelContext,
    private readonly observer: Observer,
    private readonly upstream: Upstream,
    private readonly token: string,
  ) {}

  /** `turn` is set for a request whose reply belongs in the recording. */
  async forward(request: Request, body: Buffer, turn?: { dialect: Dialect; seen: SortedRequest }): Promise<Response> {
    const { key, url } = this.upstream;
    const swap = (text: string): string => (key ? text.replaceAll(this.token, () => key) : text);
    const { pathname, search } = new URL(request.url);
    const base = url.replace(/\/+$/, '');
    const target = `${pathname.startsWith('/v1/') ? base.replace(/\/v1$/, '') : base}${pathname}${swap(search)}`;
    try {
      const response = await fetch(target, {
        method: request.method,
        headers: [...request.headers]
          .filter(([name]) => !NOT_FORWARDED.test(name))
          .map(([name, value]) => [name, swap(value)]),
        body: body.length > 0 ? body : null,
        redirect: 'manual',
        signal: request.signal,
      });
      const headers = [...response.headers].filter(
        ([name]) => !NOT_FORWARDED.test(name) && name !== 'content-encoding',
      );
      const init = { status: response.status, headers };
      if (!turn || !response.body) return new Response(response.body, init);
      if (!response.ok) {
        const text = this.#withoutKey(await response.text());
        this.observer.providerError(response.status, `The provider answered ${response.status}: ${clip(text, 300)}`);
        return new Response(text, init);
      }
      const type = response.headers.get('content-type');
      if (!/json|event-stream/.test(type ?? ''))
        throw new Error(`it answered with ${type}, which is not a model's reply`);
      const record = (text: string): void => this.#record(turn.dialect.readReply(valuesOf(text, type)), turn.seen);
      return new Response(ReadableStream.from(this.#watch(response.body, request.signal, record)), init);
    } catch (error) {
      if (turn) this.#failed(error, request.signal);
      return Response.json({ error: { message: 'mcp-lab could not reach the provider.' } }, { status: 502 });
    }
  }

  /** A model that was offered the way and did not take it says nothing about the client. */
  conclude(): void {
    if ([...this.#possible.values()].includes(false)) {
      this.observer.fault('model-declined', 'The live model was offered the means, and did not do as it was asked.');
    }
  }

  /** Passes a reply on as it comes, and records it even if the client hangs up at its last event. */
  async *#watch(
    body: AsyncIterable<Uint8Array>,
    left: AbortSignal,
    record: (text: string) => void,
  ): AsyncGenerator<Uint8Array> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    try {
      try {
        for await (const chunk of body) {
          size += chunk.length;
          if (size > LIMITS.recordingBytes) throw new Error('its reply is too large');
          chunks.push(chunk);
          yield chunk;
        }
      } finally {
        record(this.#withoutKey(Buffer.concat(chunks).toString()));
      }
    } catch (error) {
      this.#failed(error, left);
    }
  }

  #record(reply: Reply, seen: SortedRequest): void {
    this.observer.reply(reply);
    const { nonce } = this.context.fixture;
    for (const ask of this.context.asks) {
      const wanted = 'list' in ask ? undefined : callFor(ask, seen);
      if (!wanted) continue;
      const carried = JSON.stringify(wanted.input).includes(nonce) ? nonce : '';
      const made = reply.calls.some((call) => call.name === wanted.name && call.arguments.includes(carried));
      this.#possible.set(ask, made || this.#possible.get(ask) === true);
    }
  }

  #failed(error: unknown, left: AbortSignal): void {
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    if (!left.aborted) this.observer.providerError(null, `The provider failed: ${this.#withoutKey(cause)}`);
  }

  #withoutKey(text: string): string {
    return this.upstream.key ? text.replaceAll(this.upstream.key, '<secret>') : text;
  }
}
