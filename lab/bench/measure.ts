// One start of an installed server: the suite, the hooks, the connection, the tasks and the clean-up.
import { mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { mapStrings, stringsIn } from '../../fixture-server/protocol/json.ts';
import { ServerConnection } from '../connect/connection.ts';
import { checkStartable } from '../connect/process.ts';
import { Secrets } from '../connect/secrets.ts';
import type { LocalTarget } from '../connect/target.ts';
import { textOf } from '../connect/wire/exchange.ts';
import { renderText } from '../drivers/template.ts';
import { serverEnvironment } from '../system/environment.ts';
import type { Sandbox, Workspace } from '../system/workspace.ts';
import { messageOf, UsageError } from '../util/errors.ts';
import { shellWord } from '../util/text.ts';
import { type Adapter, PLACES } from './adapter.ts';
import { CONNECT_MS, type ConnectionResult, connect } from './connect.ts';
import type { HookContext, Hooks } from './hooks.ts';
import { type Connected, callTool, ensureSuccess, runTask, type TaskRun } from './run-tasks.ts';
import { browserSuite } from './suites/browser.ts';
import { databaseSuite } from './suites/database.ts';
import { filesystemSuite } from './suites/filesystem.ts';
import { TASKS } from './suites/names.ts';
import { type Suite, type SuiteContext, uses } from './task.ts';

const SUITES = { browser: browserSuite, database: databaseSuite, filesystem: filesystemSuite };

export interface ServerUnderTest {
  adapter: Adapter;
  /** What starts it, before the adapter's arguments. */
  command: string[] | string;
  /** The user's value for the adapter's key. */
  key: string | undefined;
  taskMs: number;
}

export interface Bench extends ServerUnderTest {
  hooks: Hooks;
  workspace: Workspace;
  signal: AbortSignal;
}

/** A suite that is set up, and the server as it is to be started in it. */
interface PreparedSuite {
  suite: Suite | undefined;
  sandbox: Sandbox;
  newConnection(withKey: boolean): ServerConnection;
  context(connected: () => Connected | undefined): HookContext;
}

export interface Measurement {
  connection: ConnectionResult;
  server: ServerConnection;
  usedKey: boolean;
  tasks: TaskRun[];
  /** What went wrong in a hook that decides nothing. */
  warnings: string[];
}

function targetOf({ adapter, command }: Bench, sandbox: Sandbox, places: Record<string, string>): LocalTarget {
  const root = process.getuid?.() === 0 ? adapter.asRoot : undefined;
  const fill = <T>(value: T, values = places): T => mapStrings(value, (text) => renderText(text, values));
  const quoted = mapStrings(places, shellWord);
  return {
    type: 'stdio',
    command:
      typeof command === 'string' ? fill(command, quoted) : fill([...command, ...adapter.args, ...(root?.args ?? [])]),
    env: fill({ ...adapter.env, ...root?.env }),
    cwd: adapter.cwd ?? sandbox.cwd,
  };
}

/** Sets the suite up, gives it to `work`, and takes it down. */
export async function withSuite<T>(bench: Bench, work: (prepared: PreparedSuite) => Promise<T>): Promise<T> {
  const { adapter, command, workspace, signal, key } = bench;
  const sandbox = workspace.sandbox();
  const dir = join(sandbox.dir, 'files');
  mkdirSync(dir);
  const words = stringsIn([
    typeof command === 'string' ? command.split(/["'\s]+/) : command,
    adapter.args,
    adapter.env,
    adapter.asRoot,
  ]).map((word) => word.replace(/^--?[\w-]+=/, ''));
  const suiteContext: SuiteContext = {
    dir,
    serverFolders: [adapter.cwd ?? sandbox.cwd, sandbox.dir],
    words,
    workspace,
  };
  const suite = adapter.suite && (await SUITES[adapter.suite](suiteContext));
  const opened: ServerConnection[] = [];
  try {
    const places: Record<string, string> = { dir, ...suite?.places };
    const lacking = PLACES.find((place) => uses(suiteContext, place) && places[place] === undefined);
    if (lacking)
      throw new UsageError(`{{${lacking}}} needs --suite ${lacking === 'chromium' ? 'browser' : 'database'}.`);
    const hints = mapStrings(adapter.hints, (text) => renderText(text, places));
    return await work({
      suite,
      sandbox,
      newConnection(withKey) {
        const own = targetOf(bench, sandbox, places);
        if (withKey && adapter.key && key) own.env[adapter.key.env] = key;
        const base = serverEnvironment(sandbox.env);
        // A server that starts `node` again is to get the one that it runs on.
        if (adapter.install?.npm && command.length > 1)
          base.PATH = dirname(command[0] as string) + delimiter + base.PATH;
        const target = { ...own, env: { ...base, ...own.env } };
        checkStartable(target);
        const secrets = new Secrets({ target: adapter.install ? { ...own, env: {} } : own, secrets: [] }, own.env);
        if (key) secrets.add(key);
        opened.push(
          new ServerConnection({ target, secrets, workspace, signal, connectMs: CONNECT_MS, answerMs: CONNECT_MS }),
        );
        return opened.at(-1) as ServerConnection;
      },
      context: (connected) => ({
        cwd: adapter.cwd ?? sandbox.cwd,
        places,
        hints,
        async call(name, inputs = {}) {
          const now = connected();
          if (!now) throw new Error('There is no connection.');
          return textOf(
            ensureSuccess(
              await callTool(now, now.tools.find((tool) => tool.name === name) ?? { name }, inputs, bench.taskMs),
            ),
          );
        },
      }),
    });
  } finally {
    for (const server of opened) await server.close();
    await suite?.close();
  }
}

/** Gives why a hook failed, if it did. */
async function failureOf(name: keyof Hooks, run: () => unknown, ms: number): Promise<string | undefined> {
  const over = new AbortController();
  const late = sleep(ms, 'it did not finish in time', { signal: over.signal }).catch(() => undefined);
  const failure = await Promise.race([
    Promise.resolve()
      .then(run)
      .then(() => undefined, messageOf),
    late,
  ]);
  over.abort();
  return failure === undefined ? undefined : `The adapter's ${name} failed: ${failure}`;
}

export function measure(bench: Bench): Promise<Measurement> {
  const { adapter, hooks, key, taskMs } = bench;
  return withSuite(bench, async (prepared) => {
    let connected: Connected | undefined;
    const context = prepared.context(() => connected);
    const hook = (name: keyof Hooks, task = ''): Promise<string | undefined> =>
      failureOf(name, () => hooks[name]?.(context, task), taskMs);
    const unprepared = await hook('preConnect');

    let server = prepared.newConnection(false);
    let connection = await connect(server, { name: adapter.key?.env, given: false });
    // Many a server lists its tools without a key, and needs one to run them.
    const usedKey =
      key !== undefined &&
      (connection.status === 'auth_required' || (connection.status === 'ready' && adapter.suite !== undefined));
    if (usedKey) {
      await server.close();
      server = prepared.newConnection(true);
      connection = await connect(server, { name: adapter.key?.env, given: true });
    }
    if (connection.status === 'ready') connected = { server, ...connection };

    const tasks: TaskRun[] = [];
    const warnings: (string | undefined)[] = [];
    for (const name of adapter.suite ? TASKS[adapter.suite] : []) {
      const reason =
        unprepared ?? (connected ? await hook('preTask', name) : `The connection ended as ${connection.status}.`);
      const task = prepared.suite?.tasks[name];
      if (reason !== undefined || !connected || !task)
        tasks.push({ name, status: 'skipped', latency_ms: null, reason });
      else {
        tasks.push(await runTask(connected, name, task, context.hints, taskMs));
        warnings.push(await hook('postTask', name));
      }
    }
    warnings.push(await hook('postConnect'));
    return { connection, server, usedKey, tasks, warnings: warnings.filter((each) => each !== undefined) };
  });
}
