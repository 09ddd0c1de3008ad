import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { compiled } from '../../lab/system/paths.ts';

export interface Finished {
  ms: number;
  stdout: string;
  stderr: string;
}

export const LAB = compiled('lab', 'cli', 'main.ts');

/** Runs a program that has to succeed, and times it from the spawn until its output closes. */
export async function runCommand(
  [file = '', ...args]: string[],
  { input, ...options }: { cwd?: string; env?: NodeJS.ProcessEnv; input?: string } = {},
): Promise<Finished> {
  const start = performance.now();
  const child = spawn(file, args, { ...options, stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'] });
  assert(child.stdout && child.stderr);
  child.stdin?.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  assert.equal(status, 0, `${args.join(' ')}\n${stderr}`);
  return { ms: performance.now() - start, stdout, stderr };
}
