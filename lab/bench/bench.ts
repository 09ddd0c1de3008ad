import { localPaths } from '../harness/privacy.ts';
import { redactor } from '../recording/redact.ts';
import { runName, withDigest } from '../store/result.ts';
import { loadSqlite } from '../store/sqlite.ts';
import { compiled } from '../system/paths.ts';
import { networkSeal } from '../system/seal.ts';
import { askWorker } from '../system/worker.ts';
import { Workspace } from '../system/workspace.ts';
import { LabError, UsageError } from '../util/errors.ts';
import { checkCount, checkTimeout } from '../util/numbers.ts';
import { clip, plural } from '../util/text.ts';
import { openResults, type StoreOptions } from '../verdicts/open.ts';
import { type Adapter, findAdapter, loadAdapters, packageAdapter } from './adapter.ts';
import { type DiscoverOptions, discover } from './discover/discover.ts';
import type { Candidate } from './discover/queue.ts';
import { installServer } from './install.ts';
import { type Done, doJob, type Job } from './job.ts';
import { type OwnServer, ownAdapter } from './own.ts';
import { type BenchResult, storeBench } from './record.ts';
import { type Unsigned, unmeasured } from './summary.ts';

const TASK_SECONDS = 30;

export interface BenchOptions extends StoreOptions, OwnServer {
  /** Each `ID[@VERSION]`, `npm:PACKAGE[@VERSION]`, or the path of an adapter. */
  servers?: string[] | undefined;
  repeat?: number | undefined;
  /** The longest that a task may take. By default, and at most, 30. */
  timeoutSeconds?: number | undefined;
  signal?: AbortSignal | undefined;
  onStart?: ((server: string, step: 'install' | 'measure') => void) | undefined;
  onResult?: ((result: BenchResult) => void) | undefined;
}

export interface BenchReport {
  results: BenchResult[];
  /** The servers that the lab could not test, through no fault of theirs. Nothing is stored for them. */
  untested: { server: string; reason: string }[];
}

type Conditions = Pick<Job, 'repeat' | 'taskMs' | 'audit'> &
  Pick<BenchOptions, 'onStart' | 'onWarning'> & { signal: AbortSignal; keys: boolean };

/** What the lab installed has loopback as its only network, unless it has a key of the user's, and so a service to reach. */
async function benchOne(
  given: Adapter,
  { signal, onStart, onWarning, keys, ...conditions }: Conditions,
): Promise<Unsigned> {
  const workspace = new Workspace();
  try {
    if (given.install) onStart?.(given.id, 'install');
    const sandbox = workspace.sandbox();
    const installed = given.install && (await installServer(given.install, sandbox, signal));
    if (installed && 'rejected' in installed)
      return unmeasured(
        given,
        clip(
          redactor({ paths: [...localPaths(), [sandbox.cwd, '<install>'], [workspace.root, '<run>']], secrets: [] })(
            installed.rejected,
          ).replace(/https?:\/\/[^/\s]+/g, '<registry>'),
          400,
        ),
      );
    onStart?.(given.id, 'measure');
    const adapter =
      installed && given.install ? { ...given, install: { ...given.install, version: installed.version } } : given;
    const key = (keys && adapter.key && process.env[adapter.key.env]) || undefined;
    const job: Job = {
      ...conditions,
      audit: conditions.audit && Boolean(installed),
      adapter,
      command: installed?.command ?? adapter.command ?? [],
      key,
      installedIn: sandbox.cwd,
    };
    const seal = installed && !key ? networkSeal(true) : undefined;
    if (seal && 'unavailable' in seal)
      onWarning?.(`${adapter.id} is not cut off from the network: ${seal.unavailable}.`);
    const sealed = seal !== undefined && 'prefix' in seal;
    // SQLite may still have to be installed, which cannot be done behind the seal.
    if (adapter.suite === 'database') loadSqlite();
    const { result, warnings } = sealed
      ? await askWorker<Job, Done>({ script: compiled('lab', 'bench', 'worker.ts'), sameUser: true }, job, signal)
      : await doJob(job, signal);
    for (const warning of new Set(warnings)) onWarning?.(warning);
    return { ...result, sealed };
  } finally {
    await workspace.close();
  }
}

function adaptersOf(options: BenchOptions): Adapter[] {
  const { servers = [], stdio, name, env = {}, key, suite } = options;
  if ((stdio === undefined) === (servers.length === 0))
    throw new UsageError(
      'Name servers, or give --stdio \'COMMAND\'. "mcp-lab list servers" shows those with an adapter.',
    );
  if (stdio !== undefined) return [ownAdapter(options)];
  if ((name ?? key) !== undefined || Object.keys(env).length > 0)
    throw new UsageError('--name, --env and --key go with --stdio. Another server gets only what its adapter says.');
  return servers.map((word) => findAdapter(word, suite));
}

/**
 * Installs each server, runs its suite, and appends its result.
 * @throws UsageError before anything has run, and LabError if a result cannot be stored.
 */
export async function bench(options: BenchOptions): Promise<BenchReport> {
  const { repeat = 1, timeoutSeconds = TASK_SECONDS, signal = new AbortController().signal, onStart } = options;
  checkCount('--repeat', repeat, 100);
  checkTimeout(timeoutSeconds, TASK_SECONDS);
  const adapters = adaptersOf(options);
  const { results, onWarning } = openResults(options);
  const [run, report] = [runName(), { results: [], untested: [] } as BenchReport];
  for (const adapter of adapters) {
    const conditions = { repeat, taskMs: timeoutSeconds * 1000, audit: true, keys: true, signal, onStart, onWarning };
    const unsigned = await benchOne(adapter, conditions).catch((error) => {
      if (!(error instanceof LabError)) throw error;
      if (!signal.aborted) report.untested.push({ server: adapter.id, reason: error.message });
    });
    if (signal.aborted) break;
    if (!unsigned) continue;
    // What JSON would drop must not be in the digest.
    const result = withDigest(JSON.parse(JSON.stringify(unsigned)) as Unsigned);
    storeBench(results, run, result);
    report.results.push(result);
    options.onResult?.(result);
  }
  return report;
}

/** Searches for servers, tries each new one, and appends it to the queue or rejects it. */
export function discoverServers(options: DiscoverOptions = {}): Promise<{ decided: Candidate[]; waiting: number }> {
  const { signal = new AbortController().signal, onWarning } = options;
  const seal = networkSeal(true);
  if ('unavailable' in seal)
    throw new LabError(
      `Discovery starts packages that no one has read, so it needs the network seal: ${seal.unavailable}.`,
    );
  const known = loadAdapters();
  return discover(options, async (name, version) => {
    const own = known.find(({ install }) => install?.npm === name);
    const adapter = own ? findAdapter(`${own.id}@${version}`) : packageAdapter(name, version);
    const found = await benchOne(adapter, {
      repeat: 1,
      taskMs: TASK_SECONDS * 1000,
      audit: false,
      keys: false,
      signal,
      onWarning,
    });
    if (signal.aborted) throw new LabError('The search was interrupted.');
    if (found.rejected) return { queued: false, reason: `It does not install: ${found.rejected}` };
    if (found.connect_status === 'auth_required')
      return { queued: true, reason: `It needs a key before it lists its tools: ${found.connect_reason}` };
    if (found.connect_status !== 'ready')
      return { queued: false, reason: `It does not serve MCP on stdio with no arguments: ${found.connect_reason}` };
    return { queued: found.tool_count > 0, reason: `It serves ${plural(found.tool_count, 'tool')}.` };
  });
}
