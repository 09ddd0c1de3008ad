import spawn from 'cross-spawn';
import type { Install } from '../../../clients/_shared/driver.ts';
import { codeOf, LabError } from '../../util/errors.ts';

const TIMEOUT_MS = 15 * 60_000;

export interface Order {
  name: string;
  version: string;
  install: Install;
  /** The driver's folder. */
  source: string;
  signal?: AbortSignal | undefined;
}

/** One registry. Each uses the user's own tool and its settings, with its downloads in the lab's cache. */
export interface Installer {
  /** The program that it needs, and one line on how to get it. */
  toolchain: { program: string; remedy: string };
  /** The newest version for a tag such as `latest`. */
  resolve(name: string, tag: string, signal?: AbortSignal): Promise<string | undefined>;
  /** Every published version, in any order. */
  versions(name: string, signal?: AbortSignal): Promise<string[]>;
  /** What else the installed files depend on, beside the name and the version. */
  variant?(install: Install, source: string): unknown;
  /** The folder is renamed afterwards, so nothing in it may depend on its path. */
  install(order: Order, folder: string): Promise<void>;
}

/** A client that cannot be installed for want of a program. It is skipped, and the run has not failed. */
export class MissingToolchain extends LabError {}

interface ToolOptions {
  cwd?: string;
  signal?: AbortSignal | undefined;
  /** Added to `base`, which by default is the caller's own environment. */
  env?: Record<string, string>;
  base?: NodeJS.ProcessEnv;
}

/** Runs a toolchain's program and gives its output, or throws the first lines of its complaint. */
export function runTool(
  { program, remedy }: Installer['toolchain'],
  args: string[],
  { cwd, signal, env, base = process.env }: ToolOptions = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      signal,
      env: { ...base, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    // Node's own timeout would keep the lab alive to its end after a program that could not be started.
    setTimeout(() => child.kill(), TIMEOUT_MS).unref();
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]?.setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    child.on('error', (error) =>
      reject(codeOf(error) === 'ENOENT' ? new MissingToolchain(`it needs ${program}. ${remedy}`) : error),
    );
    child.on('close', (status, endedBy) => {
      if (status === 0) return resolve(output.stdout);
      const lines = output.stderr.split('\n').map((line) => line.replace(/^npm (error|ERR!) ?/, '').trim());
      const said = lines
        .filter((line) => line && !/^go: (downloading|creating|added)/.test(line))
        .slice(0, 3)
        .join('; ');
      reject(new LabError(`${program} ${args[0]} failed: ${said || `it ended with ${endedBy ?? `status ${status}`}`}`));
    });
  });
}
