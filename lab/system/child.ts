import { spawn } from 'node:child_process';
import { LIMITS } from '../../fixture-server/protocol/limits.ts';
import { killGroup, OWN_GROUP } from './processes.ts';
import type { Workspace } from './workspace.ts';

/** How long a client's output may stay open after its exit, held by something that it started. */
const OUTPUT_DRAIN_MS = 1000;

export interface Launch {
  /** A program with its arguments, or one line for the system's shell. */
  command: string[] | string;
  cwd: string;
  env: Record<string, string>;
  /** Holds its input open. */
  input?: boolean;
  /** Told of what it prints, as it does. `type` sends it a line. */
  onOutput?: ((text: string, type: (line: string) => void) => void) | undefined;
}

export interface Exit {
  status: number | null;
  signal: string | null;
  /** Set where the lab ended the process. */
  cutShort?: 'timeout' | 'output' | 'stop' | undefined;
}

export interface Output {
  stdout: string;
  stderr: string;
  overflowed: boolean;
}

export interface Child {
  /** Rejects if the process could not be started. */
  exited: Promise<Exit>;
  /** Ends whatever is left of the process group, and gives all that it printed. */
  reap(): Promise<Output>;
}

/** Starts a process in a group of its own, with a timeout and a limit on its output. */
export function startChild(
  { command, cwd, env, input, onOutput }: Launch,
  workspace: Workspace,
  timeoutMs: number,
  stop: AbortSignal[],
): Child {
  const [file = '', ...args] = [command].flat();
  const child = spawn(file, args, {
    cwd,
    env,
    shell: typeof command === 'string',
    stdio: [input ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    ...OWN_GROUP,
  });
  child.stdin?.on('error', () => {});
  const { pid } = child;
  const release = pid === undefined ? undefined : workspace.guard(pid);
  let cutShort: Exit['cutShort'];
  const end = (why: Exit['cutShort']): void => {
    cutShort ??= why;
    if (pid !== undefined) killGroup(pid);
  };

  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let size = 0;
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.on('data', (chunk: Buffer) => {
      onOutput?.(chunk.toString(), (line) => child.stdin?.write(`${line}\n`));
      size += chunk.length;
      if (size <= LIMITS.outputBytes) output[stream].push(chunk);
      else if (!cutShort) end('output');
    });
  }
  const timer = setTimeout(end, timeoutMs, 'timeout');
  const onStop = (): void => end('stop');
  for (const signal of stop) signal.addEventListener('abort', onStop);
  if (stop.some(({ aborted }) => aborted)) onStop();
  const closed = new Promise((resolve) => child.on('close', resolve));

  const exited = new Promise<Exit>((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', (status, signal) => resolve({ status, signal, cutShort }));
  }).finally(() => {
    clearTimeout(timer);
    for (const signal of stop) signal.removeEventListener('abort', onStop);
  });

  async function reap(): Promise<Output> {
    end(undefined);
    release?.();
    child.stdin?.destroy();
    const giveUp = setTimeout(() => {
      child.stdout?.destroy();
      child.stderr?.destroy();
    }, OUTPUT_DRAIN_MS);
    await closed;
    clearTimeout(giveUp);
    const [stdout, stderr] = [Buffer.concat(output.stdout).toString(), Buffer.concat(output.stderr).toString()];
    return { stdout, stderr, overflowed: size > LIMITS.outputBytes };
  }
  return { exited, reap };
}
