// From the runs of one server to its result.
import { availableParallelism, cpus, totalmem } from 'node:os';
import { reportable } from '../recording/reduce.ts';
import { LAB_VERSION } from '../system/paths.ts';
import { randomId } from '../util/ids.ts';
import { clip } from '../util/text.ts';
import type { Adapter, AdapterSettings } from './adapter.ts';
import { lineAboutAuth } from './connect.ts';
import type { Measurement } from './measure.ts';
import type { BenchResult } from './record.ts';
import type { TaskRun } from './run-tasks.ts';
import { mean, percentile } from './statistics.ts';
import { TASKS } from './suites/names.ts';

export type Unsigned = Omit<BenchResult, 'digest'>;
type Test = BenchResult['tests'][number];

/** The most of one message that is stored. A screenshot is checked as it comes, and only its start is kept. */
export const STORED_CHARACTERS = 4000;

const PAID = /\b402\b|payment required|paid (plan|subscription)|insufficient (credits|balance)|upgrade your plan/i;

const timesOf = (runs: { latency_ms: number | null }[]): number[] => runs.flatMap(({ latency_ms }) => latency_ms ?? []);

function testOf(runs: TaskRun[], shown: TaskRun, clean: (text: string | undefined) => string | null): Test {
  const telling = shown.status === 'passed' ? (runs.find(({ status }) => status !== 'passed') ?? shown) : shown;
  const times = timesOf(runs.filter(({ status }) => status === telling.status));
  return {
    name: telling.name,
    status: telling.status,
    latency_ms: percentile(times, 0.5),
    tool: clean(telling.tool),
    reason: clean(telling.reason),
    seq: telling === shown ? (shown.seq ?? null) : null,
    spread: { min_ms: percentile(times, 0), max_ms: percentile(times, 1) },
    runs: runs.map(({ status, latency_ms }) => ({ status, latency_ms })),
  };
}

export function overallOf(tests: Test[]): BenchResult['overall'] {
  const having = (...statuses: string[]): Test[] => tests.filter(({ status }) => statuses.includes(status));
  const times = timesOf(having('passed'));
  return {
    total_tests: tests.length,
    passed: having('passed').length,
    failed: having('failed', 'error').length,
    skipped: having('skipped').length,
    pass_rate: tests.length === 0 ? null : having('passed').length / tests.length,
    avg_latency_ms: mean(times),
    p50_latency_ms: percentile(times, 0.5),
    p90_latency_ms: percentile(times, 0.9),
  };
}

function authClassOf({ key }: Adapter, { connection, tasks }: Measurement): BenchResult['auth_class'] {
  const errors = tasks.flatMap(({ status, reason }) => (status === 'error' ? reason : [])).join('\n');
  if (key?.paid || PAID.test(`${connection.reason}\n${errors}`)) return 'requires_paid';
  if (key || connection.status.startsWith('auth_') || lineAboutAuth(errors)) return 'requires_auth';
  return connection.status === 'ready' ? 'free' : 'unknown';
}

function packageOf({ npm, pypi }: AdapterSettings['install']): string {
  return npm ? `npm:${npm}` : `pypi:${pypi}`;
}

/** The result of a server that never ran. */
export function unmeasured(adapter: Adapter, reason: string | null): Unsigned {
  const { install, suite, key } = adapter;
  const authClassOfKey = key?.paid ? 'requires_paid' : 'requires_auth';
  const tests = (suite ? TASKS[suite] : []).map((name) => {
    const run: TaskRun = { name, status: 'skipped', latency_ms: null, reason: 'The server could not be installed.' };
    return testOf([], run, (text) => text ?? null);
  });
  return {
    formatVersion: 1,
    id: randomId(),
    date: new Date().toISOString(),
    server: adapter.id,
    name: adapter.name,
    homepage: adapter.homepage ?? null,
    about: adapter.about ?? null,
    package: install ? packageOf(install) : null,
    server_version: install?.version ?? null,
    suite: suite ?? null,
    rejected: reason,
    connect_status: 'error',
    connect_reason: 'The server could not be installed.',
    connect_ms: null,
    protocol_version: null,
    auth_class: key ? authClassOfKey : 'unknown',
    tool_count: 0,
    repeat: 0,
    tests,
    overall: overallOf(tests),
    cleanup: null,
    machine: {
      os: process.platform,
      arch: process.arch,
      cpu: cpus()[0]?.model.trim() ?? '',
      cores: availableParallelism(),
      memory_gb: Math.round(totalmem() / 2 ** 30),
      node: process.versions.node,
    },
    sealed: false,
    lab_version: LAB_VERSION,
    audit: null,
    traffic: [],
  };
}

/** `hide` takes the local paths out of a text. */
export function summarise(
  adapter: Adapter,
  runs: [Measurement, ...Measurement[]],
  hide: (text: string) => string,
): Unsigned {
  const shown =
    runs.find(({ connection }) => connection.status !== 'ready') ??
    runs.find(({ tasks }) => tasks.some(({ status }) => status !== 'passed')) ??
    runs[0];
  const { connection, server } = shown;
  const { session } = connection;
  const redact = (text: string): string =>
    runs.reduce((rest, run) => run.server.options.secrets.redact(rest), hide(text));
  const clean = (text: string | undefined): string | null =>
    text === undefined ? null : clip(redact(text).replace(/\s+/g, ' '), 300);
  const tests = shown.tasks.map((task, index) =>
    testOf(
      runs.map(({ tasks }) => tasks[index] as TaskRun),
      task,
      clean,
    ),
  );
  const connectTimes = runs.flatMap((run) => run.connection.ms ?? []);
  return {
    ...unmeasured(adapter, null),
    server_version: adapter.install?.version ?? clean(session.serverInfo.version),
    connect_status: connection.status,
    connect_reason: clean(connection.reason),
    connect_ms: connection.status === 'ready' ? percentile(connectTimes, 0.5) : null,
    protocol_version: session.connected ? clean(session.protocolVersion) : null,
    auth_class: authClassOf(adapter, shown),
    tool_count: connection.tools.length,
    repeat: runs.length,
    tests,
    overall: overallOf(tests),
    cleanup: session.stop ? { ended_by: session.stop.by, survivors: session.stop.survivors } : null,
    traffic: reportable(server.recorder.events, redact, STORED_CHARACTERS),
  };
}
