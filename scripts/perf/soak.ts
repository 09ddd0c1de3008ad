// One long run, watched for whatever grows with the number of tests.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { META, STATELESS_REVISION } from '../../fixture-server/protocol/revisions.ts';
import { run } from '../../lab/runner/run.ts';
import { compiled } from '../../lab/system/paths.ts';
import { shellWord, thousands } from '../../lab/util/text.ts';
import { conclude } from './compare.ts';

const TESTS = 2000;
const WARM_UP_TESTS = 50;

/** A run's report keeps a summary of each result, which takes about half of this. A recording would not fit. */
const KEPT_BYTES_A_TEST = 2048;

/** A test's folder is removed in the background, so it may still be there when its result is. */
const FOLDERS_BEING_REMOVED = 2;

interface Sample {
  when: string;
  heap: number;
  rss: number;
  descriptors: number;
  folders: number;
}

/** The cheapest client that connects: the shell pipes one request to the relay. */
function clientLine(): string {
  const _meta = { [META.version]: STATELESS_REVISION, [META.capabilities]: {} };
  const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list', params: { _meta } });
  const relay = [process.execPath, compiled('fixture-server', 'transports', 'stdio', 'relay.cts')]
    .map(shellWord)
    .join(' ');
  return `echo ${shellWord(request)} | ${relay} "$HOME/../s"`;
}

function sample(when: string, temp: string): Sample {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc(); gc()');
  const { heapUsed, external, rss } = process.memoryUsage();
  const folders = readdirSync(temp).flatMap((name) => [name, ...readdirSync(join(temp, name))]);
  return { when, heap: heapUsed + external, rss, descriptors: readdirSync('/dev/fd').length, folders: folders.length };
}

async function samplesOf(results: string, temp: string): Promise<Sample[]> {
  const options = { command: { line: clientLine() }, cases: ['tools/call'], results, jobs: 1 };
  await run({ ...options, repeat: WARM_UP_TESTS });
  const samples = [sample('before', temp)];
  let done = 0;
  await run({
    ...options,
    repeat: TESTS,
    onEvent(event) {
      if (event.type !== 'result') return;
      assert.equal(event.result.status, 'partial');
      if ([1, TESTS / 2, TESTS].includes(++done)) samples.push(sample(`test ${thousands(done)}`, temp));
    },
  });
  return [...samples, sample('after', temp)];
}

function report(samples: Sample[]): void {
  const [before, first, middle, last, after] = samples;
  assert(before && first && middle && last && after);
  const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
  console.log(`One run of ${thousands(TESTS)} tests`);
  for (const { when, heap, rss, descriptors, folders } of samples) {
    const memory = `heap ${megabytes(heap)} after collection, RSS ${megabytes(rss)}`;
    console.log(`  ${when.padEnd(10)}  ${memory}, descriptors ${descriptors}, temporary folders ${folders}`);
  }
  // The first half also pays for compiled code.
  const kept = Math.round((last.heap - middle.heap) / (TESTS / 2));
  conclude(
    `The second half kept ${thousands(kept)} bytes a test. At most ${thousands(KEPT_BYTES_A_TEST)}`,
    kept <= KEPT_BYTES_A_TEST,
  );
  const closed = last.descriptors <= first.descriptors && after.descriptors <= before.descriptors;
  const removed = last.folders <= first.folders + FOLDERS_BEING_REMOVED && after.folders === 0;
  conclude('No leaked descriptor', closed);
  conclude('No leaked temporary folder', removed);
}

export async function soak(): Promise<void> {
  const dir = mkdtempSync(join(tmpdir(), 'soak-'));
  const temp = join(dir, 'tmp');
  const { TMPDIR } = process.env;
  try {
    // A temporary folder of its own, so that no other program's files are counted.
    mkdirSync(temp);
    process.env.TMPDIR = temp;
    report(await samplesOf(join(dir, 'results'), temp));
  } finally {
    if (TMPDIR === undefined) delete process.env.TMPDIR;
    else process.env.TMPDIR = TMPDIR;
    rmSync(dir, { recursive: true, force: true });
  }
}
