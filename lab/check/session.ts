// One real client, the stand-in model, and the user's server behind the proxy.
import { rm } from 'node:fs/promises';
import type { Driver } from '../../clients/_shared/driver.ts';
import { dig, stringsIn } from '../../fixture-server/protocol/json.ts';
import { Recorder } from '../../fixture-server/protocol/recorder.ts';
import { testSchema } from '../cases/schema.ts';
import type { ServerConnection } from '../connect/connection.ts';
import type { ClientUnderTest } from '../harness/client-under-test.ts';
import { describeExit } from '../harness/exit.ts';
import { prepareLaunch } from '../harness/launch.ts';
import type { ModelContext } from '../model/context.ts';
import { servePolicy } from '../model/server.ts';
import { parseBounded } from '../recording/bounded.ts';
import { redactor } from '../recording/redact.ts';
import { startChild } from '../system/child.ts';
import { randomId, randomNonce } from '../util/ids.ts';
import { CallFilter, type CheckEvent } from './call-filter.ts';
import { Explorer, type PlannedCall } from './explorer.ts';
import { proxyHttp } from './http-proxy.ts';
import { headIn, lettersOf } from './likeness.ts';
import { recogniser } from './recognise.ts';
import { sealWith } from './seal.ts';
import { proxyStdio } from './stdio-proxy.ts';
import type { Surveyed } from './survey.ts';

const CLIENT_SECONDS = 60;
const STDERR_CHARACTERS = 2000;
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

export async function meet(
  visit: ServerConnection,
  server: Surveyed,
  calls: PlannedCall[],
  subject: InstalledClient,
): Promise<CheckEvent[]> {
  const { target, secrets, workspace, signal, answerMs } = visit.options;
  const { driver } = subject;
  const recorder = new Recorder<CheckEvent>(() => {});
  const gate = new CallFilter(recorder, new Set(calls.map(({ tool }) => tool)), secrets);
  const sandbox = workspace.sandbox();
  const key = `dummy-${randomId()}`;
  const scene: ModelContext = {
    fixture: {
      nonce: randomNonce(),
      catalog: {
        tools: server.tools
          .filter(({ name }) => !HOSTED_SEARCH.endsWith(name))
          .map(({ name, description }) => ({
            name,
            description: typeof description === 'string' ? description : '',
          })),
      },
    },
    recorder: recorder as ModelContext['recorder'],
    asks: [],
    ownText: driver.model?.ownText ? new RegExp(driver.model.ownText, 'g') : undefined,
    recognise: recogniser(server.tools),
    excerpts: excerpter(secrets.withhold(server.instructions), recorder.events),
  };
  const errand = {
    gate,
    calls,
    tools: server.tools.map(({ name }) => name),
    finish: driver.model?.finish,
    startMs: server.startMs,
  };
  const model = await servePolicy(scene, key, () => new Explorer(errand));
  const proxy = await (target.type === 'stdio'
    ? proxyStdio(gate, target, workspace, sandbox.socket)
    : proxyHttp(gate, target, server.transport === 'sse' ? 'sse' : 'http'));
  const { entry } = proxy;
  const seal = await sealWith([model.url, ...('url' in entry ? [entry.url] : [])], sandbox.dir);
  try {
    const test = testSchema.parse({
      uses: {},
      server: {},
      ask: [{ list: 'tools' }],
      expect: [{ request: 'tools/list' }],
    });
    const name = driver.model?.media?.image ?? driver.model?.name ?? '';
    const launch = prepareLaunch(subject, sandbox, { entry, test, model: { url: model.url, key, name } });
    const timeoutMs = (CLIENT_SECONDS + (driver.startSeconds ?? 0)) * 1000 + answerMs * Math.min(calls.length, 3);
    recorder.record({ kind: 'client-start', hasModel: true });
    const command = [...seal.prefix, ...(launch.command as string[])];
    const child = startChild({ ...launch, command }, workspace, timeoutMs, [signal, recorder.broken, model.capped]);
    const exit = await child.exited;
    const printed = await child.reap();
    model.conclude();
    const hide = redactor({ paths: [[sandbox.dir, '<test>']], secrets: [key, ...('url' in entry ? [entry.url] : [])] });
    const output = { ...printed, stdout: hide(printed.stdout), stderr: hide(secrets.redact(printed.stderr)) };
    if (output.stderr)
      recorder.record({ kind: 'client-output', stream: 'stderr', text: output.stderr.slice(-STDERR_CHARACTERS) });
    recorder.record({ kind: 'client-exit', ...describeExit(exit, output, { subject, timeoutMs }) });
  } finally {
    recorder.end();
    gate.progress.end();
    seal.close();
    model.close();
    await proxy.close();
    void rm(sandbox.dir, { recursive: true, force: true }).catch(() => {});
  }
  const { events, fatalFault: breakdown, elapsedMs: ms } = recorder;
  return breakdown ? [...events, { kind: 'fault', seq: events.length + 1, ms, ...breakdown }] : events;
}
