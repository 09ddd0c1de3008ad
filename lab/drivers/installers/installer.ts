import type { Install } from '../../../clients/_shared/driver.ts';
import { findProgram } from '../../system/programs.ts';
import { LabError } from '../../util/errors.ts';

const TIMEOUT_MS = 15 * 60_000;

/** One version of a package, as a client's driver or a server's adapter asks for it. */
export interface PackageRequest {
  name: string;
  version: string;
  install: {
    /** Other packages to install, each with its version. */
    with?: Record<string, string> | undefined;
    /** Lets the packages' own code run during the install. */
    scripts?: boolean | undefined;
  };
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
  /** `source` is the driver's folder. `folder` is renamed afterwards, so nothing in it may depend on its path. */
  install(request: PackageRequest & { source: string }, folder: string): Promise<void>;
}

/** A client that cannot be installed for want of a program. It is skipped, and the run has not failed. */
export class MissingToolchain extends LabError {}

interface ToolOptions {
  cwd?: string;
  signal?: AbortSignal | undefined;
  /** The tool's whole environment. By default it is the user's. */
  env?: NodeJS.ProcessEnv | undefined;
}

/** The first lines of what a tool printed as it failed, without its prefixes and progress. */
function complaintIn(stderr: string): string {
  return stderr
    .split('\n')
    .map((line) => line.replace(/^npm (error|ERR!) ?/, '').trim())
    .filter((line) => line && !/^go: (downloading|creating|added)/.test(line))
    .slice(0, 3)
    .join('; ');
}

/**
 * Runs a toolchain's program and gives its output.
 * @throws LabError where it ran and failed, and another error where it was interrupted or could not be started.
 */
export async function runTool(
  { program, remedy }: Installer['toolchain'],
  args: string[],
  { cwd, signal, env = process.env }: ToolOptions = {},
): Promise<string> {
  if (!findProgram(program)) throw new MissingToolchain(`it needs ${program}. ${remedy}`);
  // It is slow to load, and a run whose clients are installed has no use for it.
  const { execa } = await import('execa');
  const result = await execa(program, args, {
    ...(cwd && { cwd }),
    ...(signal && { cancelSignal: signal }),
    env,
    extendEnv: false,
    stdin: 'ignore',
    timeout: TIMEOUT_MS,
    reject: false,
  });
  if (!result.failed) return result.stdout;
  const neverStarted = result.exitCode === undefined && result.signal === undefined;
  if (result.isCanceled || neverStarted) throw new Error(result.shortMessage);
  const cause = complaintIn(result.stderr) || `it ended with ${result.signal ?? `status ${result.exitCode}`}`;
  throw new LabError(`${program} ${args[0]} failed: ${cause}`);
}
