// The servers of a client session, and the fixture as one of them.
import { Fixture } from '../../fixture-server/core/fixture.ts';
import type { Unstamped, WireEvent } from '../../fixture-server/protocol/events.ts';
import type { WireRecorder } from '../../fixture-server/protocol/recorder.ts';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Endpoint, ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { serveStdio } from '../../fixture-server/transports/stdio/serve.ts';
import type { Test } from '../cases/schema.ts';
import { revisionsSpoken } from '../catalogue/uses.ts';
import { SERVER_NAME } from '../model/context.ts';
import { compiled } from '../system/paths.ts';
import type { SessionContext } from './context.ts';
import { SignIn } from './sign-in.ts';

export interface RunningServer {
  entry: ServerEntry;
  /** Set where the server wants its user to sign in. */
  signIn?: SignIn | undefined;
  drain?: Endpoint['drain'];
  close(): void | Promise<void>;
}

export interface SessionServer<Running extends RunningServer = RunningServer> {
  /** Its name in the client's configuration. */
  name: string;
  /** `wire` records in this server's name. `socket` is an address of its own, for a relay on stdio. */
  start(context: SessionContext, wire: WireRecorder, socket: string): Promise<Running>;
}

/**
 * Gives each server a recorder that puts its name on its events, unless the default server is the only one. Every server
 * counts its connections from 1, so they are numbered again, to stay apart in the one recording.
 */
export function serverRecorders(recorder: WireRecorder, names: string[]): (server: string) => WireRecorder {
  if (names.length === 1 && names[0] === SERVER_NAME) return () => recorder;
  const connections = new Map<string, number>();
  return (server) => ({
    abandon: (fault) => recorder.abandon(fault),
    record(event: Unstamped<WireEvent>) {
      const key = `${server} ${event.connection}`;
      const connection = connections.get(key) ?? connections.size + 1;
      connections.set(key, connection);
      return recorder.record({ ...event, server, connection });
    },
  });
}

/** The entry with what the case has its user add to the configuration. */
export function configured(entry: ServerEntry, { args = [], env, headers }: NonNullable<Test['client']>): ServerEntry {
  return entry.type === 'stdio' ? { ...entry, args: [...entry.args, ...args], env } : { ...entry, headers };
}

export type RunningFixture = RunningServer & { fixture: Fixture };

/** `test` has its placeholders filled in. */
export function fixtureServer(
  name: string,
  test: Test,
  transport: Transport,
  nonce: string,
): SessionServer<RunningFixture> {
  function serve(fixture: Fixture, address: string, key: string): Promise<Endpoint> {
    if (transport !== 'stdio') return serveHttp(fixture, transport);
    const relay = compiled('fixture-server', 'transports', 'stdio', 'relay.cts');
    return serveStdio(fixture, { address, relay, watch: { variables: Object.keys(test.client?.env ?? {}), key } });
  }

  async function start(context: SessionContext, wire: WireRecorder, socket: string): Promise<RunningFixture> {
    const { auth } = test.server;
    const fixture = new Fixture({ ...test.server, speaks: revisionsSpoken(test, transport) }, nonce, wire);
    const authorization = auth && (await (await import('../../fixture-server/auth/serve.ts')).protect(fixture, auth));
    let endpoint: Endpoint | undefined;
    let signIn: SignIn | undefined;
    function close(): void {
      fixture.progress.end();
      signIn?.browser.close();
      authorization?.close();
      endpoint?.close();
    }
    try {
      endpoint = await serve(fixture, socket, context.modelKey);
      signIn = auth && authorization && new SignIn(context, auth, fixture, authorization);
    } catch (error) {
      close();
      throw error;
    }
    const entry = configured(endpoint.entry, test.client ?? {});
    return { fixture, entry, signIn, drain: endpoint.drain.bind(endpoint), close };
  }
  return { name, start };
}
