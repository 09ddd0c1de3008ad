import { coverageInWords } from '../../audit/wording.ts';
import { bench, discoverServers } from '../../bench/bench.ts';
import { type Candidate, readQueue } from '../../bench/discover/queue.ts';
import { AUTH_WORDS, type BenchResult } from '../../bench/record.ts';
import type { SuiteName } from '../../bench/suites/names.ts';
import {
  bold,
  complain,
  dim,
  note,
  print,
  printJson,
  printTable,
  type Span,
  signed,
  warn,
} from '../../report/terminal.ts';
import { DEFAULT_RESULTS } from '../../store/layout.ts';
import { milliseconds, plural } from '../../util/text.ts';
import { openResults } from '../../verdicts/open.ts';
import type { CommonFlags } from '../answer.ts';
import { EXIT } from '../exit.ts';
import { interruption } from '../interrupt.ts';
import { variablesOf } from '../variables.ts';

interface Flags extends CommonFlags {
  stdio?: string;
  suite?: SuiteName;
  name?: string;
  env?: string[];
  key?: string;
  repeat?: number;
  timeout?: number;
  limit?: number;
  pages?: number;
}

const TONES = { passed: 'good', failed: 'bad', error: 'error', skipped: 'skipped' } as const;

function printResult(result: BenchResult): void {
  const { name, server_version, connect_status, connect_ms, tool_count, tests, overall, repeat, audit } = result;
  print(bold([name, server_version].filter(Boolean).join(' ')), dim(`  ${AUTH_WORDS[result.auth_class]}`));
  if (result.rejected) print({ text: '  rejected', colour: 'red' }, `: ${result.rejected}`);
  else if (connect_ms !== null)
    print({ text: '  ready', colour: 'green' }, ` in ${milliseconds(connect_ms)}, with ${plural(tool_count, 'tool')}`);
  else print({ text: `  ${connect_status}`, colour: 'red' }, `: ${result.connect_reason}`);
  printTable(
    tests.map(({ name: task, status, latency_ms, spread: { min_ms, max_ms }, tool, reason }) => [
      `  ${task}`,
      signed(TONES[status], status),
      latency_ms === null ? '' : milliseconds(latency_ms).padStart(9),
      ...(repeat > 1
        ? [dim(min_ms === null || max_ms === null ? '' : `${milliseconds(min_ms)} to ${milliseconds(max_ms)}`)]
        : []),
      dim([tool, reason].filter(Boolean).join(': ')),
    ]),
  );
  const { passed, total_tests, p50_latency_ms: p50, p90_latency_ms: p90 } = overall;
  const times = p50 === null || p90 === null ? '' : `; p50 ${milliseconds(p50)}, p90 ${milliseconds(p90)}`;
  if (total_tests > 0)
    print(`  ${passed} of ${total_tests} passed${overall.skipped > 0 ? `, ${overall.skipped} skipped` : ''}${times}`);
  if (audit) print(`  Audit: ${audit.score ?? 'not scored'}. ${coverageInWords(audit.coverage)}`);
  print();
}

export async function benchCommand(servers: string[], { env, timeout, json, ...flags }: Flags): Promise<void> {
  const signal = interruption();
  const { results, untested } = await bench({
    ...flags,
    servers,
    env: variablesOf(env),
    timeoutSeconds: timeout,
    signal,
    onWarning: warn,
    onStart: (server, step) => note(dim(`${step === 'install' ? 'Installing' : 'Measuring'} ${server}.`)),
    onResult: json ? printJson : printResult,
  });
  for (const { server, reason } of untested) complain(`${server} was not tested: ${reason}`);
  if (results.length > 0)
    note(
      `Stored ${plural(results.length, 'result')} in ${flags.results ?? DEFAULT_RESULTS}. "mcp-lab serve" shows them.`,
    );
  if (signal.aborted) process.exitCode = EXIT.interrupted;
  else if (untested.length > 0) process.exitCode = EXIT.failed;
}

function printCandidate({ status, name, version, reason }: Candidate): void {
  const word: Span = status === 'queued' ? { text: 'queued   ', colour: 'green' } : dim('rejected ');
  print(word, version === null ? name : `npm:${name}@${version}`, dim(`  ${reason}`));
}

export async function discoverCommand({ limit, pages, results, json }: Flags): Promise<void> {
  const signal = interruption();
  const { decided, waiting } = await discoverServers({
    limit,
    pages,
    results,
    signal,
    onWarning: warn,
    onCandidate: json ? printJson : printCandidate,
  });
  const queued = decided.filter(({ status }) => status === 'queued').length;
  note(
    `Queued ${queued} and rejected ${decided.length - queued}.${waiting > 0 ? ` Run it again for the other ${waiting}.` : ''}`,
  );
  if (signal.aborted) process.exitCode = EXIT.interrupted;
}

export function queueCommand({ results, json }: Flags): void {
  const queue = readQueue(openResults({ results, onWarning: warn }).results, warn);
  queue.forEach(json ? printJson : printCandidate);
  if (queue.length === 0)
    note(`The queue in ${results ?? DEFAULT_RESULTS} is empty. "mcp-lab bench discover" fills it.`);
}
