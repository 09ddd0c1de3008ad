import { appendFileSync, copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Authorization, protect } from '../../fixture-server/auth/serve.ts';
import type { BehaviourHooks } from '../../fixture-server/behaviours/behaviour.ts';
import { buildCatalog } from '../../fixture-server/core/catalog.ts';
import type { ServerDefinition } from '../../fixture-server/core/definition.ts';
import { Fixture } from '../../fixture-server/core/fixture.ts';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { ERROR, RpcError } from '../../fixture-server/protocol/jsonrpc.ts';
import { type FatalFault, Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Endpoint, ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { type FixedAddress, serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { serveStdio } from '../../fixture-server/transports/stdio/serve.ts';
import { opensConnection } from '../judge/protocol.ts';
import { type Event, eventSchema } from '../recording/events.ts';
import { writing } from '../system/files.ts';
import { cacheDir, lastingSocketAddress } from '../system/folders.ts';
import { compiled } from '../system/paths.ts';
import { digestOf } from '../util/digest.ts';
import { codeOf, portInUse } from '../util/errors.ts';
import { randomSecret } from '../util/ids.ts';
import type { OperatorTransport } from './offer.ts';
import { viewOf } from './slice.ts';
import { presumes, withoutStale } from './stale.ts';

/** A person has to read a question before they can answer it. */
const ANSWER_MS = 10 * 60_000;

export interface ServiceOptions {
  server: ServerDefinition;
  transport: OperatorTransport;
  address: FixedAddress;
  /** The session's folder, which also decides the address on stdio. */
  folder: string;
  /** Names the recording. One that is on disk under this name is continued. */
  id: string;
  /** Whether a stateless client has to ask this server what it is, before anything else counts. */
  mustOpen: boolean;
  /** Whether a request's parameters, as JSON, belong to a case that is over. */
  isLate(text: string): boolean;
  onEvent(): void;
}

/** The relay is copied, because the package's own folder may be a temporary one of npx. */
export function stdioPlaces(owner: string): { address: string; relay: string } {
  const folder = join(cacheDir(), 'operate', digestOf(owner).slice(0, 10));
  return writing(folder, () => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of ['relay.cjs', 'frames.cjs'])
      copyFileSync(compiled('fixture-server', 'transports', 'stdio', name), join(folder, name));
    return { address: lastingSocketAddress(folder), relay: join(folder, 'relay.cjs') };
  });
}

/** One fixture at the session's address, with its recording. An event's `ms` is by the clock, not from a start. */
export class Service {
  readonly events: Event[];
  /** How many of the events an earlier process recorded. */
  readonly inherited: number;
  readonly #mustOpen: boolean;
  readonly #file: string;
  readonly #recorder: Recorder<Event>;
  readonly #fixture: Fixture;
  #endpoint: Endpoint | undefined;
  #authorization: Authorization | undefined;

  private constructor({ server, folder, id, mustOpen, isLate, onEvent }: ServiceOptions) {
    this.#mustOpen = mustOpen;
    this.#file = join(folder, `${id}.journal`);
    const lines = existsSync(this.#file) ? readFileSync(this.#file, 'utf8').split('\n') : [];
    this.events = lines.flatMap((line) => eventSchema.safeParse(tryParse(line)).data ?? []);
    this.inherited = this.events.length;
    this.#recorder = new Recorder<Event>((line) => {
      const event: Event = { ...JSON.parse(line), seq: this.events.length + 1, ms: Date.now() };
      // Beginning with the line break keeps a line that a crash tore apart from the next.
      appendFileSync(this.#file, `\n${JSON.stringify(event)}`);
      this.events.push(event);
      onEvent();
    });
    this.#recorder.broken.addEventListener('abort', onEvent);
    const outer: BehaviourHooks = {
      // Such a request must not use up what a behaviour does only once.
      receive: (call, next) => {
        if (!mustOpen || !presumes(call) || this.opened) return next(call);
        throw new RpcError(ERROR.invalidRequest, 'This is the server of another test. Connect again.');
      },
      answer(call, next) {
        if (!isLate(JSON.stringify(call.params)) || call.method === 'resources/read') return next(call);
        throw new RpcError(ERROR.invalidParams, 'That nonce belongs to a test that is over.');
      },
    };
    this.#fixture = new Fixture(server, randomSecret(), this.#recorder, { outer, answerMs: ANSWER_MS });
    const used = this.events.reduce((most, event) => Math.max(most, 'connection' in event ? event.connection : 0), 0);
    for (let count = 0; count < used; count++) this.#fixture.nextConnection();
  }

  static async start(options: ServiceOptions): Promise<Service> {
    const service = new Service(options);
    const { server, transport, address, folder } = options;
    service.#authorization = server.auth && (await protect(service.#fixture, server.auth, true));
    try {
      service.#endpoint = await (transport === 'http'
        ? serveHttp(service.#fixture, transport, address)
        : serveStdio(service.#fixture, { ...stdioPlaces(folder), watch: { variables: [], key: randomSecret() } }));
    } catch (error) {
      service.#authorization?.close();
      if (codeOf(error) !== 'EADDRINUSE' || transport !== 'http') throw error;
      throw portInUse(address.port);
    }
    return service;
  }

  get entry(): ServerEntry {
    return (this.#endpoint as Endpoint).entry;
  }

  /** Whether the client has sent `initialize` or `server/discover`. */
  get opened(): boolean {
    return viewOf(this.events).requests().some(opensConnection);
  }

  /** The events, but for those that were meant for an earlier server. */
  get traffic(): Event[] {
    return withoutStale(this.events, this.inherited, this.#mustOpen);
  }

  /** The part of `traffic` that this process recorded. */
  get recent(): Event[] {
    return this.traffic.filter(({ seq }) => seq > this.inherited);
  }

  get fatalFault(): FatalFault | undefined {
    return this.#recorder.fatalFault;
  }

  /** From now on a marker is given for this nonce. `server`, if given, must list the same as before. */
  expect(nonce: string, server?: ServerDefinition): void {
    this.#fixture.nonce = nonce;
    if (server) Object.assign(this.#fixture.catalog, buildCatalog(server));
  }

  close(keepRecording: boolean): void {
    this.#recorder.end();
    this.#fixture.progress.end();
    this.#endpoint?.close();
    this.#authorization?.close();
    if (!keepRecording) rmSync(this.#file, { force: true });
  }
}
