// The lab is killed at 100 points. Each is a seeded delay after something that the run is seen to do.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LOCAL } from '../lab/store/layout.ts';
import { resultFiles } from '../lab/store/scan.ts';
import { kill, processTable } from '../lab/system/processes.ts';
import { verify } from '../lab/verify/verify.ts';
import { jsonLines, scratch, scripted, start } from './support/lab.ts';

const PATIENCE = { timeout: 30_000, interval: 20 };

/** Leaves a child behind, outside its process group. */
const CLIENT = scripted(`
  spawn('sleep', ['300'], { detached: true, stdio: 'ignore' }).unref();
  await request('tools/list');`);

const COMMAND = { id: 'command', flags: ['--command', 'node client.mjs'], kills: 10, slowness: 1 };
const SEALED = { id: 'typescript-sdk-v1', flags: ['--client', 'typescript-sdk-v1'], kills: 5, slowness: 3 };
type Client = typeof COMMAND;

/** What the delay is counted from; by default the lab's start. */
interface Cue {
  /** The first result that it prints. */
  report?: true;
  /** A change to a file in the working folder, the temporary folder, the journals or the client's results. */
  file?: [folder: 'work' | 'temp' | 'journals' | 'stored', name: RegExp];
  withinMs: number;
}

const PHASES: Record<string, Cue[]> = {
  'start-up': [{ withinMs: 600 }, { file: ['temp', /./], withinMs: 0 }, { file: ['temp', /./], withinMs: 150 }],
  'a test': [
    { file: ['journals', /\.journal$/], withinMs: 150 },
    { report: true, withinMs: 300 },
  ],
  // The first two are the run's own file. The last is also that of a test which is being recovered.
  storing: [
    { file: ['stored', /^\w+-\w+\.jsonl$/], withinMs: 0 },
    { file: ['stored', /^\w+-\w+\.jsonl$/], withinMs: 5 },
    { report: true, withinMs: 0 },
    { file: ['stored', /\.jsonl$/], withinMs: 0 },
  ],
  export: [
    { file: ['work', /compat\.json/], withinMs: 0 },
    { file: ['work', /matrix\.json/], withinMs: 0 },
    { file: ['work', /compat\.json/], withinMs: 10 },
  ],
};

function foldersFor({ id }: Client) {
  const root = scratch({ 'work/client.mjs': CLIENT });
  const results = join(root, 'work', 'results');
  const [work, temp] = [join(root, 'work'), join(root, 'tmp')];
  const folders = { root, results, work, temp, journals: join(results, LOCAL), stored: join(results, id) };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true });
  return folders;
}
type Folders = ReturnType<typeof foldersFor>;

/** Whatever the lab starts works in one of its folders, whichever group or namespace it is in. */
function processesIn(root: string): number[] {
  return processTable().flatMap(({ pid }) => {
    try {
      return readlinkSync(`/proc/${pid}/cwd`).startsWith(`${root}/`) ? [pid] : [];
    } catch {
      return [];
    }
  });
}

/** Throws for a process that has just ended, and the poll then looks again. */
function described(pid: number): string {
  return `${pid}: ${readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ')}`;
}

/** Gives the results that the lab had reported, and whether it was still there to be killed. */
async function killedRun(folders: Folders, args: string[], { file, report }: Cue, delayMs: number) {
  const oldJournals = readdirSync(folders.journals);
  const { child, seen, done } = start(folders.work, args, { TMPDIR: folders.temp });
  const end = () => child.kill('SIGKILL');
  const cued = () => (delayMs < 1 ? end() : setTimeout(end, delayMs));
  const watcher =
    file &&
    watch(folders[file[0]], (_change, name) => name && file[1].test(name) && !oldJournals.includes(name) && cued());
  if (report) child.stdout.on('data', () => seen.stdout.includes('\n') && cued());
  else if (!file) cued();
  await new Promise((resolve) => child.on('exit', resolve));
  watcher?.close();
  try {
    const left = () => [...processesIn(folders.root).map(described), ...readdirSync(folders.temp)];
    await expect.poll(left, PATIENCE).toEqual([]);
  } finally {
    for (const pid of processesIn(folders.root)) kill(pid);
  }
  const { status, stdout, stderr } = await done;
  expect(status ?? 0, stderr).toBe(0);
  return { killed: status === null, reported: jsonLines(stdout.slice(0, stdout.lastIndexOf('\n') + 1)) };
}

function testsBegun(journals: string): string[] {
  return readdirSync(journals)
    .filter((name) => name.endsWith('.journal') && readFileSync(join(journals, name), 'utf8').includes('\n'))
    .map((name) => name.split('.')[0]);
}

/** It looks at a copy, so that the next lab has the journals to recover, and may be killed over that. */
function expectSound({ root, work, results, journals }: Folders, reported: object[]) {
  const copy = join(root, 'copy');
  rmSync(copy, { recursive: true, force: true });
  cpSync(results, copy, { recursive: true });
  const { damage, results: counted } = verify({ results: copy });
  expect(damage).toEqual([]);
  const stored = resultFiles(copy).flatMap((file) => jsonLines(readFileSync(join(copy, file), 'utf8')));
  expect(stored).toHaveLength(counted);
  expect(stored).toEqual(expect.arrayContaining(reported));
  expect(stored.map(({ id }) => id)).toEqual(expect.arrayContaining(testsBegun(journals)));
  expect(testsBegun(join(copy, LOCAL))).toEqual([]);
  for (const file of ['compat.json', 'matrix.json'].map((name) => join(work, name)).filter(existsSync))
    expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({ formatVersion: 1 });
}

async function killRepeatedly(client: Client, phase: string, shares: number[]) {
  const folders = foldersFor(client);
  // Any other run is long enough that a process which carried on with it would be found.
  const repeat = phase === 'export' ? '1' : '1000';
  const args = ['run', ...client.flags, '--case', 'tools/call', '--transport', 'stdio', '--jobs', '2', '--json'];
  const reported: object[] = [];
  for (const [index, share] of shares.entries()) {
    const cue = PHASES[phase][index % PHASES[phase].length];
    // A run that ends before its kill does not count, and the next is killed sooner.
    for (let delayMs = share * cue.withinMs * client.slowness, killed = false; !killed; delayMs /= 4) {
      const run = await killedRun(folders, [...args, '--repeat', repeat], cue, delayMs);
      if (cue.report) expect(run.reported).not.toEqual([]);
      reported.push(...run.reported);
      expectSound(folders, reported);
      killed = run.killed;
    }
  }
}

const { seed = 0 } = fc.readConfigureGlobal();

test.skipIf(process.platform !== 'linux').each(Object.keys(PHASES))(
  `25 kills during %s lose nothing, double nothing and leave nothing running (seed ${seed})`,
  { timeout: 300_000 },
  async (phase) => {
    const clients = [COMMAND, COMMAND, SEALED];
    const offset = Object.keys(PHASES).indexOf(phase) * clients.length;
    const lanes = clients.map((client, lane) => {
      const draws = fc.sample(fc.noBias(fc.nat(1000)), { seed: seed + offset + lane, numRuns: client.kills });
      const shares = draws.map((draw) => draw / 1000);
      return killRepeatedly(client, phase, shares);
    });
    // No lab may still be running when the folders are removed.
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
  },
);
