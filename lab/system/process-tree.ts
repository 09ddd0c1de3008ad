import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { LINUX } from './platform.ts';
import { bearersOf, kill, type ProcessEntry, processTable, procFile } from './processes.ts';
import { findProgram } from './programs.ts';

const ROUNDS = 20;

/** Finds what provably descends from one command, however it has detached. It never goes by a name. */
export class ProcessTree {
  readonly mark: string = String(randomInt(2 ** 40, 2 ** 47));
  /** When each known descendant started, since an id alone can come to mean another process. */
  readonly #known = new Map<number, string>();

  /**
   * The same command, run so that all its descendants bear a mark. The mark is the hard limit on file locks, which Linux
   * hands down but does not enforce. It outlasts a new session and an emptied environment, and adds no variable.
   */
  marked(command: string[] | string): string[] {
    const prlimit = LINUX ? findProgram('prlimit') : undefined;
    if (!prlimit || !/^Max file locks +\S+ +unlimited/m.test(procFile('self', 'limits'))) return [command].flat();
    const words = typeof command === 'string' ? ['/bin/sh', '-c', command] : command;
    return [prlimit, `--locks=${this.mark}`, '--', ...words];
  }

  /** Remembers the tree under a process while it stands, for the systems on which nothing can be marked. */
  note(root: number): void {
    const table = processTable();
    const found = new Set([root]);
    for (const parent of found) {
      for (const { pid, started } of table.filter((each) => each.parent === parent)) {
        found.add(pid);
        this.#known.set(pid, started);
      }
    }
  }

  #alive(): ProcessEntry[] {
    const bearers = new Set(bearersOf(this.mark));
    return processTable().filter(({ pid, started }) => bearers.has(pid) || this.#known.get(pid) === started);
  }

  /** Ends them all, and gives how many were outside this process group. */
  async end(group?: number): Promise<number> {
    const outside = new Set<number>();
    for (let round = 0, alive = this.#alive(); alive.length > 0 && round < ROUNDS; round++, alive = this.#alive()) {
      for (const each of alive) {
        if (each.group !== group) outside.add(each.pid);
        kill(each.pid);
      }
      await sleep(25);
    }
    return outside.size;
  }
}
