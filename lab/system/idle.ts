// Telling a program that waits from one that works, by the processor time of it and all its descendants.
import { readdirSync, readFileSync } from 'node:fs';
import { LINUX } from './platform.ts';

/** A program that waits still wakes for its timers. This much of one core is not counted as work. */
const IDLE_SHARE = 0.1;
const MS_PER_TICK = 10;
const RUNNING_OR_ON_DISK = ['R', 'D'];

interface Usage {
  cpuMs: number;
  /** On a crowded machine a process that wants to run may get next to no time. */
  wantsToRun: boolean;
}

interface ProcessUsage extends Usage {
  pid: number;
  parent: number;
}

function usageOf(pid: number): ProcessUsage[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // The fields after the program's name, as proc(5) lists them. The four times include those of ended children.
    const fields = stat.replace(/^.*\) /s, '').split(' ');
    const [state = '', parent] = fields;
    const ticks = fields.slice(11, 15).reduce((sum, each) => sum + Number(each), 0);
    return [
      { pid, parent: Number(parent), cpuMs: ticks * MS_PER_TICK, wantsToRun: RUNNING_OR_ON_DISK.includes(state) },
    ];
  } catch {
    // It ended after it was listed.
    return [];
  }
}

function usageOfTree(root: number, table: ProcessUsage[]): Usage | undefined {
  const tree = table.filter(({ pid }) => pid === root);
  if (tree.length === 0) return undefined;
  for (const { pid } of tree) tree.push(...table.filter(({ parent }) => parent === pid));
  return {
    cpuMs: tree.reduce((sum, { cpuMs }) => sum + cpuMs, 0),
    wantsToRun: tree.some(({ wantsToRun }) => wantsToRun),
  };
}

/** Only Linux tells this cheaply. Elsewhere no program is ever taken for idle. */
export class IdleWatch {
  #cpuMs = new Map<number, number>();
  #lookedAt = performance.now();

  /** How many of these processes have only waited since the last call. One that is new to it counts as working. */
  count(roots: Iterable<number>): number {
    if (!LINUX) return 0;
    const table = readdirSync('/proc').map(Number).filter(Number.isInteger).flatMap(usageOf);
    const before = this.#cpuMs;
    const allowedMs = IDLE_SHARE * (performance.now() - this.#lookedAt);
    this.#cpuMs = new Map();
    this.#lookedAt = performance.now();

    let idle = 0;
    for (const root of roots) {
      const usage = usageOfTree(root, table);
      if (!usage) continue;
      this.#cpuMs.set(root, usage.cpuMs);
      const earlier = before.get(root);
      const usedLittle = earlier !== undefined && Math.abs(usage.cpuMs - earlier) <= allowedMs;
      if (usedLittle && !usage.wantsToRun) idle++;
    }
    return idle;
  }
}
