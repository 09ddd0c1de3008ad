// One real client, the stand-in model, and the user's server behind the proxy.
import { rm } from 'node:fs/promises';
import type { Driver } from '../../clients/_shared/driver.ts';
import { dig, stringsIn } from '../../fixture-server/protocol/json.ts';
import { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Ask } from '../cases/schema.ts';
import { askInWords } from '../cases/words.ts';
import type { ServerConnection } from '../connect/connection.ts';
import { surfacesOf } from '../drivers/load.ts';
import { type ClientUnderTest, clientOn } from '../harness/client-under-test.ts';
import type { SessionContext } from '../harness/context.ts';
import type { RunningServer, SessionServer } from '../harness/servers.ts';
import { runSession, type SessionModel } from '../harness/session.ts';
import { SURFACES } from '../harness/surfaces/index.ts';
import { type ModelContext, SERVER_NAME } from '../model/context.ts';
import { servePolicy } from '../model/server.ts';
import { parseBounded } from '../recording/bounded.ts';
import { redactor } from '../recording/redact.ts';
import { randomId, randomNonce } from '../util/ids.ts';
import { CallFilter, type CheckEvent } from './call-filter.ts';
import { Explorer, type PlannedCall } from './explorer.ts';
import { proxyHttp } from './http-proxy.ts';
import { headIn, lettersOf } from './likeness.ts';
import { recogniser } from './recognise.ts';
import { proxyStdio } from './stdio-proxy.ts';
import type { Surveyed } from './survey.ts';

const CLIENT_SECONDS = 60;
/** The stand-in model makes the calls, so the client is asked for no more than this. */
const ASKS: Ask[] = [{ list: 'tools' }];
/** A provider's own tool, which the lab does not read. A server's "search" must not make it look like a lost tool. */
const HOSTED_SEARCH = 'web_search';

export type InstalledClient = ClientUnderTest & { driver: Driver };

/** The server's own words in a text that is otherwise the client's, such as a system prompt, which is not kept. */
function excerpter(instructions: string, events: CheckEvent[]): NonNullable<ModelContext['excerpts']> {
  const sources = new Set([instructions]);
  const known = new Map<string, string[]>();
  let read = 0;
  return (text) => {
    for (const event of events.slice(read)) {
      const content =
        event.kind === 'message' && event.from === 'server'
          ? dig(parseBounded(event.text), 'result', 'content')
          : undefined;
      for (const each of stringsIn(content)) if (each.length >= 24) sources.add(each);
    }
    read = events.length;
    // A text that the model has had before cannot hold a later result.
    if (!known.has(text)) {
      const letters = lettersOf(text);
      known.set(text, [...sources].map((source) => source.slice(0, headIn(source, letters))).filter(Boolean));
    }
    return known.get(text) as string[];
  };
}

/** The user's server, behind a proxy that lets only the filter's calls through. */
async function startProxy(
  { options: { target, workspace } }: ServerConnection,
  { transport }: Surveyed,
  filter: CallFilter,
  socket: string,
): Promise<RunningServer> {
  const proxy = await (target.type === 'stdio'
    ? proxyStdio(filter, target, workspace, socket)
    : proxyHttp(filter, target, transport === 'sse' ? 'sse' : 'http'));
  return {
    entry: proxy.entry,
    close() {
      // That the lab stops the server is no part of what the client did.
      filter.recorder.end();
      filter.progress.end();
      return proxy.close();
    },
  };
}

/** The tools that the model is to look for in a client's requests. */
function soughtTools({ tools }: Surveyed): ModelContext['fixture']['catalog']['tools'] {
  return tools
    .filter(({ name }) => !HOSTED_SEARCH.endsWith(name))
    .map(({ name, description }) => ({ name, description: typeof description === 'string' ? description : '' }));
}

/** Shows the server to a client, on its first surface, and gives the recording. */
export async function runCheckSession(
  connection: ServerConnection,
  server: Surveyed,
  calls: PlannedCall[],
  client: InstalledClient,
): Promise<CheckEvent[]> {
  const { secrets, workspace, signal, answerMs } = connection.options;
  const { driver } = client;
  const recorder = new Recorder<CheckEvent>(() => {});
  const filter = new CallFilter(recorder, new Set(calls.map(({ tool }) => tool)), secrets);
  const sandbox = workspace.sandbox();
  const modelKey = `dummy-${randomId()}`;
  const ownSecrets = [modelKey];

  const proxied: SessionServer = {
    name: SERVER_NAME,
    async start(_context, _wire, socket) {
      const proxy = await startProxy(connection, server, filter, socket);
      if ('url' in proxy.entry) ownSecrets.push(proxy.entry.url);
      return proxy;
    },
  };
  const model: SessionModel<RunningServer> = {
    name: driver.model?.media?.image ?? driver.model?.name ?? '',
    serve({ finish, idle, ...base }) {
      const modelContext: ModelContext = {
        ...base,
        fixture: { nonce: randomNonce(), catalog: { tools: soughtTools(server) } },
        asks: [],
        recognise: recogniser(server.tools),
        excerpts: excerpter(secrets.withhold(server.instructions), recorder.events),
      };
      const task = {
        filter,
        calls,
        tools: server.tools.map(({ name }) => name),
        finish,
        idle,
        startMs: server.startMs,
      };
      return servePolicy(modelContext, modelKey, () => new Explorer(task));
    },
  };
  const [surface = 'headless'] = surfacesOf(driver);
  const hidden: SessionContext['hidden'] = { paths: [[sandbox.dir, '<test>']] };
  const { events } = await runSession(
    {
      servers: [proxied],
      model,
      surface: SURFACES[surface],
      task: { prompt: askInWords(ASKS, SERVER_NAME), asks: ASKS },
      sealClient: true,
      omitStdout: true,
    },
    {
      client: clientOn(surface, client),
      recorder: recorder as SessionContext['recorder'],
      sandbox,
      workspace,
      modelKey,
      timeoutMs: (CLIENT_SECONDS + (driver.startSeconds ?? 0)) * 1000 + answerMs * Math.min(calls.length, 3),
      redact: (text) => redactor({ ...hidden, secrets: ownSecrets })(secrets.redact(text)),
      hidden,
      signal,
    },
  );
  void rm(sandbox.dir, { recursive: true, force: true }).catch(() => {});
  return events;
}
