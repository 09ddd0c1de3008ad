// How many tests run at once: `jobs` that work, and some more that only wait.
import { freemem } from 'node:os';
import type PQueue from 'p-queue';
import { IdleWatch } from '../system/idle.ts';

const LOOK_EVERY_MS = 500;
/** Tests that wait may all wake at once, and then share the processor with those that work. */
const WAITING_PER_JOB = 3;
/** The hungriest clients take about this much. */
const BYTES_PER_TEST = 2 ** 30;

export interface Load {
  jobs: number;
  /** The tests under way, the waiting ones included. */
  running: number;
  waiting: number;
  freeBytes: number;
}

export function slotsFor({ jobs, running, waiting, freeBytes }: Load): number {
  if (jobs === 1) return 1;
  const wanted = jobs + Math.min(waiting, WAITING_PER_JOB * jobs);
  const fitInMemory = running + Math.floor(freeBytes / BYTES_PER_TEST);
  return Math.max(jobs, Math.min(wanted, fitInMemory));
}

/**
 * Widens the queue while clients wait, and narrows it when they wake or end, until the returned function is called.
 * `clients` holds the process id of each client that is running.
 */
export function lendIdleSlots(queue: PQueue, jobs: number, clients: ReadonlySet<number>): () => void {
  const watch = new IdleWatch();
  const timer = setInterval(() => {
    // With no test left to start, there is nobody to lend to.
    const waiting = queue.size > 0 ? watch.count(clients) : 0;
    // Node tells what is left under a container's limit from 20.13 on.
    const freeBytes = process.availableMemory?.() ?? freemem();
    queue.concurrency = slotsFor({ jobs, running: queue.pending, waiting, freeBytes });
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}
