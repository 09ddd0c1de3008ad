import { homedir, userInfo } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { Test } from '../cases/schema.ts';
import type { Private } from '../recording/redact.ts';
import { SHORTEST_SECRET, secretsOfCommand } from '../recording/secrets.ts';
import { cacheDir } from '../system/folders.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';
import type { ClientUnderTest } from './client-under-test.ts';

/** Names that identify nobody, or that are words of the protocol. */
const COMMON_NAMES =
  /^(root|users?|admin|administrator|runner|ubuntu|node|test|text|image|audio|object|string|complete|private|public|client|server|tools?|prompts?|resources?|assistant|system|error|list|call|read|claude|mcp|lab|.{1,2})$/i;

/** The user's name, where it would identify them. */
export function privateUserName(): string | undefined {
  try {
    const name = process.env.USER ?? userInfo().username;
    return COMMON_NAMES.test(name) ? undefined : name;
  } catch {
    return undefined;
  }
}

export function localPaths(): Private['paths'] {
  return [
    [homedir(), '<home>'],
    [resolve(), '<cwd>'],
    [PACKAGE_ROOT, '<lab>'],
    [cacheDir(), '<cache>'],
    [process.execPath, '<node>'],
  ];
}

/** What to keep out of one test's result. The case's own words are public, and the judge looks for them. */
export function privateTo(client: ClientUnderTest, test: Test, testDir: string, key: string | undefined): Private {
  const own = JSON.stringify(test);
  const paths: Private['paths'] = [
    ...localPaths(),
    [testDir, '<test>'],
    // A client may print that path cut short.
    [dirname(testDir), '<test>'],
  ];
  const given = client.driver ? [] : secretsOfCommand(client.line, client.env);
  const name = privateUserName();
  return {
    paths: paths.filter(([path]) => !own.includes(`"${path}`) && !own.includes(`//${path}`)),
    secrets: [...given, key ?? ''].filter((value) => value.length >= SHORTEST_SECRET && !own.includes(value)),
    userName: name && !own.includes(name) ? name : undefined,
  };
}
