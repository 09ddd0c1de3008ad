import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { statSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { ProcessTree } from '../system/process-tree.ts';
import { killGroup, OWN_GROUP, terminateGroup } from '../system/processes.ts';
import { findProgram } from '../system/programs.ts';
import type { Workspace } from '../system/workspace.ts';
import { UsageError } from '../util/errors.ts';
import type { LocalTarget } from './target.ts';

const SIGTERM_MS = 1500;
const OUTPUT_DRAIN_MS = 200;
const STDERR_CHARACTERS = 4000;

export interface Stop {
  /** What ended it. `itself` is before it was asked to. */
  by: 'itself' | 'stdin' | 'SIGTERM' | 'SIGKILL';
  /** How many of its descendants had left its process group, and were ended one by one. */
  survivors: number;
}

/** @throws UsageError where there is nothing to start. */
export function checkStartable({ command, env, cwd }: LocalTarget): void {
  if (cwd !== undefined && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`The server's working folder ${cwd} does not exist.`);
  const [program = ''] = typeof command === 'string' ? [] : command;
  if (typeof command !== 'string' && !findProgram(program, env.PATH, cwd))
    throw new UsageError(`The server's program "${program}" was not found, or is not executable.`);
}

/** The line of a server's stderr that best says why it ended. */
export function lastWords(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim());
  return lines.findLast((line) => /error|exception|fatal|panic/i.test(line) && !/^\s/.test(line)) ?? lines.at(-1) ?? '';
}

/** A server on stdio, in a process group of its own and in the watchdog's care. */
export class ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** The end of what it has written there. */
  stderr = '';
  stopping = false;
  signalled = false;
  /** How it ended, as in "exited with status 1". By then its last output has been read. */
  readonly exited: Promise<string>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #tree = new ProcessTree();
  readonly #release: () => void;
  #ended = false;

  constructor({ command, env, cwd }: LocalTarget, workspace: Workspace, user?: { uid: number; gid: number }) {
    const [file = '', ...args] = this.#tree.marked(command);
    const shell = typeof command === 'string' && args.length === 0;
    const child = spawn(file, args, { cwd, env, shell, ...user, ...OWN_GROUP }) as ChildProcessWithoutNullStreams;
    this.#child = child;
    this.stdin = child.stdin.on('error', () => {});
    this.stdout = child.stdout;
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      const all = this.stderr + text;
      // Whole lines only, so that no secret is cut where it could not be recognised.
      this.stderr = all.length > STDERR_CHARACTERS ? all.slice(-STDERR_CHARACTERS).replace(/^.*\n?/, '') : all;
    });
    this.#release = child.pid === undefined ? () => {} : workspace.guard(child.pid, this.#tree.mark);
    const closed = new Promise((resolve) => child.on('close', resolve));
    this.exited = new Promise((resolve) => {
      child.on('error', (error) => resolve(`could not be started: ${error.message}`));
      child.on('exit', async (status, signal) => {
        this.#ended = true;
        await Promise.race([closed, sleep(OUTPUT_DRAIN_MS)]);
        resolve(signal ? `was ended by ${signal}` : `exited with status ${status}`);
      });
    });
  }

  async #endsWithin(ms: number): Promise<boolean> {
    await Promise.race([this.exited, sleep(ms, undefined, { ref: false })]);
    return this.#ended;
  }

  /** Closes its input, and then ends it in three layers: SIGTERM, SIGKILL to its group, and its other descendants. */
  async stop(graceMs: number): Promise<Stop> {
    const { pid } = this.#child;
    if (pid === undefined) return { by: 'itself', survivors: 0 };
    let by: Stop['by'] = this.#ended ? 'itself' : 'stdin';
    this.stopping = true;
    if (!this.#ended) this.#tree.note(pid);
    this.stdin.end();
    if (!(await this.#endsWithin(graceMs))) {
      this.signalled = true;
      terminateGroup(pid);
      by = (await this.#endsWithin(SIGTERM_MS)) ? 'SIGTERM' : 'SIGKILL';
    }
    killGroup(pid);
    await this.exited;
    const survivors = await this.#tree.end(pid);
    this.#release();
    for (const stream of [this.stdin, this.stdout, this.#child.stderr]) stream.destroy();
    return { by, survivors };
  }
}
