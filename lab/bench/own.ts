// The adapter for a command of the user's own.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { commandOf } from '../connect/naming.ts';
import { UsageError } from '../util/errors.ts';
import { type Adapter, idFrom, placeProblems } from './adapter.ts';
import type { SuiteName } from './suites/names.ts';

export interface OwnServer {
  /** A command line, or a program with its arguments, in place of `servers`. */
  stdio?: string | string[] | undefined;
  /** What to call it in results. By default, after the file or the program that it runs. */
  name?: string | undefined;
  /** Its settings, and the name of the variable that it takes a key from. */
  env?: Record<string, string> | undefined;
  key?: string | undefined;
  suite?: SuiteName | undefined;
}

/** These find what to run in the folder that they are started in. */
const RUNNERS = /^(npm|npx|pnpm|yarn|bun|uv|poetry|cargo|go|dotnet|make)$/;

/** A path has to mean the same in the fresh folder. A database need not exist yet. */
function absolute(word: string, index: number): string {
  const [, flag = '', value = ''] = /^(--?[\w-]+=)?(.*)$/s.exec(word) ?? [];
  const isPath = (index > 0 || /[/\\]/.test(value)) && existsSync(value);
  return isPath || /^[\w./][\w./-]*\.(db|sqlite3?)$/.test(value) ? flag + resolve(value) : word;
}

export function ownAdapter({ stdio = '', name, env = {}, key, suite }: OwnServer): Adapter {
  const given = commandOf(stdio);
  const [problem] = placeProblems({ '--stdio': given, '--env': env });
  if (problem) throw new UsageError(`${problem.path.join('')}: ${problem.message}`);
  if (key !== undefined && !/^\w+$/.test(key))
    throw new UsageError('--key takes the name of a variable, and not its value.');
  const words = typeof given === 'string' ? given.trim().split(/\s+/) : given;
  const inPlace = typeof given === 'string' || RUNNERS.test(words[0] ?? '') || words.includes('-m');
  const script = words.find((word) => /\.([cm]?[jt]s|py)["']?$/.test(word)) ?? words[0];
  const called = name ?? basename(script ?? '').replace(/\.\w+["']?$/, '');
  return {
    id: idFrom(called),
    name: called,
    command:
      typeof given === 'string'
        ? given
        : given.map((word, index) => (inPlace && !/[./\\]/.test(word) ? word : absolute(word, index))),
    cwd: inPlace ? resolve() : undefined,
    args: [],
    env,
    key: key === undefined ? undefined : { env: key },
    suite,
    hints: {},
  };
}
