import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { expect, onTestFinished, test, vi } from 'vitest';
import { IdleWatch } from '../system/idle.ts';
import { LINUX } from '../system/platform.ts';
import { killGroup } from '../system/processes.ts';
import { lendIdleSlots, slotsFor } from './slots.ts';

const GIB = 2 ** 30;

test.each([
  ['nobody waits', { jobs: 2, running: 2, waiting: 0, freeBytes: 20 * GIB }, 2],
  ['one waits', { jobs: 2, running: 2, waiting: 1, freeBytes: 20 * GIB }, 3],
  ['they have woken', { jobs: 2, running: 5, waiting: 0, freeBytes: 20 * GIB }, 2],
  ['too many wait', { jobs: 2, running: 8, waiting: 8, freeBytes: 20 * GIB }, 8],
  ['memory is short', { jobs: 2, running: 3, waiting: 3, freeBytes: GIB / 2 }, 3],
  ['memory never takes a job away', { jobs: 4, running: 0, waiting: 0, freeBytes: 0 }, 4],
  ['one job', { jobs: 1, running: 1, waiting: 1, freeBytes: 20 * GIB }, 1],
])('slots where %s', (_name, load, expected) => {
  expect(slotsFor(load)).toBe(expected);
});

function start(line: string) {
  const pid = spawn('sh', ['-c', line], { detached: true, stdio: 'ignore' }).pid as number;
  onTestFinished(() => killGroup(pid));
  return pid;
}

test.runIf(LINUX)('a program that waits for a working child is not idle', async () => {
  const roots = [start('sleep 60'), start('(while :; do :; done) & wait')];
  const watch = new IdleWatch();
  expect(watch.count(roots)).toBe(0);
  await sleep(500);
  await vi.waitFor(() => expect(watch.count(roots)).toBe(1), { interval: 200, timeout: 10_000 });
  await sleep(200);
  expect(watch.count(roots.slice(1))).toBe(0);
});

test.runIf(LINUX)('a test starts while the clients in every job sleep', async () => {
  const queue = new PQueue({ concurrency: 2 });
  const forEver = () => new Promise(() => {});
  void queue.addAll([forEver, forEver]);
  onTestFinished(lendIdleSlots(queue, 2, new Set([start('sleep 60'), start('sleep 60')])));
  expect(await queue.add(() => queue.pending)).toBe(3);
});
