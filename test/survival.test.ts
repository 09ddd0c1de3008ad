import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isRunning } from '../lab/system/processes.ts';
import { jsonLines, lab, MAIN, reference, scratch, scripted, start } from './support/lab.ts';

const PATIENCE = { timeout: 30_000 };

/** Finishes its first test. In its second it hangs, with a child that has left its process group. */
const SECOND_HANGS = scripted(`
  await request('tools/list');
  if (fs.existsSync('ran')) {
    const stray = spawn('sleep', ['300'], { detached: true, stdio: 'ignore' });
    fs.writeFileSync('pids.tmp', JSON.stringify([process.pid, server.pid, stray.pid]));
    fs.renameSync('pids.tmp', 'pids');
    await new Promise(() => setInterval(() => {}, 1000));
  }
  fs.writeFileSync('ran', '');`);

async function stopMidRun(signal: NodeJS.Signals) {
  const [dir, temp] = [scratch({ 'client.mjs': SECOND_HANGS }), scratch()];
  const { child, done } = start(
    dir,
    ['run', '--command', 'node client.mjs', '--case', 'tools/call', '--repeat', '3', '--jobs', '1'],
    { TMPDIR: temp },
  );
  await expect.poll(() => existsSync(join(dir, 'pids')), PATIENCE).toBe(true);
  const pids: number[] = JSON.parse(readFileSync(join(dir, 'pids'), 'utf8'));
  expect(pids.filter(isRunning)).toEqual(pids);
  expect((await lab(dir, 'history', 'command', '--json')).stdout).not.toContain('lab-crashed');
  process.kill(-(child.pid as number), signal);
  const { status } = await done;
  await expect.poll(() => [...pids.filter(isRunning), ...readdirSync(temp)], PATIENCE).toEqual([]);
  const [history] = await Promise.all([lab(dir, 'history', 'command', '--json'), lab(dir, 'matrix')]);
  expect((await lab(dir, 'verify')).status).toBe(0);
  return { dir, status, outcomes: jsonLines(history.stdout).map((each) => each.cause ?? each.status) };
}

test('Ctrl-C ends every child and keeps the finished result', async () => {
  expect(await stopMidRun('SIGINT')).toMatchObject({ status: 130, outcomes: ['partial'] });
});

test('after kill -9 no child lives on, and the test that was running becomes one failed result', async () => {
  const { dir, outcomes } = await stopMidRun('SIGKILL');
  expect(outcomes).toEqual(['partial', 'lab-crashed']);
  expect(jsonLines((await lab(dir, 'matrix', '--json')).stdout)).toMatchObject([{ status: 'partial', flaky: false }]);
});

test('kill -9 of a sealed run loses no result that was reported', async () => {
  const [dir, temp] = [scratch(), scratch()];
  const args = ['run', '--client', 'typescript-sdk-v1', '--case', 'tools/call', '--repeat', '200', '--json'];
  const { child, seen, done } = start(dir, args, { TMPDIR: temp });
  await expect.poll(() => seen.stdout, PATIENCE).toContain('\n');
  child.kill('SIGKILL');
  const reported = jsonLines((await done).stdout).map(({ id }) => id);
  await expect.poll(() => readdirSync(temp), PATIENCE).toEqual([]);
  const stored = jsonLines((await lab(dir, 'history', 'typescript-sdk-v1', '--json')).stdout).map(({ id }) => id);
  expect(stored).toEqual(expect.arrayContaining(reported));
  expect(stored.length).toBeLessThan(200);
  expect((await lab(dir, 'verify')).status).toBe(0);
});

test('two labs may write to one results folder', async () => {
  const dir = scratch();
  const runs = await Promise.all(
    [1, 2].map(() => lab(dir, 'run', '--command', reference(), '--case', 'tools/call', '--repeat', '5', '--json')),
  );
  const ids = runs.flatMap(({ stdout }) => jsonLines(stdout).map(({ id }) => id));
  expect(runs.map(({ status }) => status)).toEqual([0, 0]);
  expect(new Set(ids).size).toBe(10);
  expect((await lab(dir, 'verify')).stdout).toBe(`Checked ${ids.length} results: no damage.\n`);
});

test.skipIf(spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status !== 0)(
  'a full disk is reported, and the rest still opens',
  () => {
    const mcpLab = `"${process.execPath}" "${MAIN}"`;
    const script = `mkdir results && mount -t tmpfs -o size=48k none results
    ${mcpLab} run --command "$0" --case tools/call --repeat 50 --jobs 1; echo "run: $?"
    ${mcpLab} matrix; ${mcpLab} verify`;
    const { stdout, stderr } = spawnSync('unshare', ['-rm', 'sh', '-c', script, reference()], {
      cwd: scratch(),
      encoding: 'utf8',
    });
    expect(stderr).toMatch(/error: .*results.*: cannot be written: the disk is full/);
    expect(stdout).toMatch(/run: 3\n.*tools\/call +stdio +✓ supported.*no damage/s);
  },
);
