import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { randomId } from '../util/ids.ts';
import { isolatedEnvironment } from './environment.ts';
import { writing } from './files.ts';
import { scratchParent, socketAddress } from './folders.ts';
import { compiled } from './paths.ts';

const TAG = 'MCP_LAB_RUN';

/** The private folders and environment of one start of a client. */
export interface Sandbox {
  dir: string;
  cwd: string;
  socket: string;
  env: Record<string, string>;
}

/**
 * The scratch folder of a run, and the watchdog that removes it and ends the run's processes.
 * It is not under the cache, because clients look for instructions in every folder above their own.
 */
export class Workspace {
  readonly root: string = writing(scratchParent(), () =>
    join(realpathSync(scratchParent()), `mcp-lab-${randomId(10)}`),
  );
  /** The process groups that are in the watchdog's care. */
  readonly guarded: Set<number> = new Set();
  readonly #tag = randomId();
  readonly #watchdog: ChildProcess;
  readonly #gone: Promise<unknown>;
  #count = 0;

  constructor() {
    const args = [compiled('lab', 'system', 'watchdog.ts'), this.root, `${TAG}=${this.#tag}`];
    this.#watchdog = spawn(process.execPath, args, {
      detached: true,
      windowsHide: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.#watchdog.stdin?.on('error', () => {});
    this.#gone = once(this.#watchdog, 'exit').catch(() => {});
    try {
      // Only now, so that the folder is never there without its watchdog.
      writing(scratchParent(), () => mkdirSync(this.root, { mode: 0o700 }));
    } catch (error) {
      this.#watchdog.kill();
      throw error;
    }
  }

  sandbox(): Sandbox {
    const dir = join(this.root, `t${++this.#count}`);
    const [home, cwd, temp] = [join(dir, 'home'), join(dir, 'work'), join(dir, 'tmp')];
    for (const folder of [home, cwd, temp]) writing(folder, () => mkdirSync(folder, { recursive: true }));
    return { dir, cwd, socket: socketAddress(dir), env: { ...isolatedEnvironment(home, temp), [TAG]: this.#tag } };
  }

  /** Puts a process group, and the bearers of its mark, in the watchdog's care until the returned function is called. */
  guard(pid: number, mark = ''): () => void {
    this.#watchdog.stdin?.write(`+${pid} ${mark}\n`);
    this.guarded.add(pid);
    return () => {
      this.guarded.delete(pid);
      this.#watchdog.stdin?.write(`-${pid}\n`);
    };
  }

  /** Has the watchdog remove a folder outside the workspace too. */
  guardFolder(path: string): void {
    this.#watchdog.stdin?.write(`>${path}\n`);
  }

  async close(): Promise<void> {
    this.#watchdog.stdin?.end();
    await this.#gone;
  }
}
