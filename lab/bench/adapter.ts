// How to install and start one server: `benchmarks/ID/adapter.yaml`, and perhaps `hooks.ts` beside it.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { unknownPlaceholders } from '../drivers/template.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';
import { type Problem, readYamlFile } from '../system/yaml-file.ts';
import { UsageError, unknownName } from '../util/errors.ts';
import { slug } from '../util/text.ts';
import { NPM_NAME } from './discover/names.ts';
import { SUITE_NAMES, type SuiteName, TASKS } from './suites/names.ts';

const FOLDER = join(PACKAGE_ROOT, 'benchmarks');
const FILE = 'adapter.yaml';

/** What a suite prepares for the server, by the placeholder that names it. */
export const PLACES = ['dir', 'sqlite', 'postgres', 'chromium'] as const;

const strings = z.record(z.string(), z.string());
const settings = { args: z.array(z.string()).default([]), env: strings.default({}) };

export const adapterSchema = z.strictObject({
  name: z.string(),
  homepage: z.url().optional(),
  about: z.string().optional().describe('What a reader of its results should know.'),
  install: z
    .strictObject({
      npm: z.string().regex(NPM_NAME).optional(),
      pypi: z
        .string()
        .regex(/^\w[\w.-]*$/)
        .optional(),
      version: z
        .string()
        .regex(/^\w[\w.+-]*$/)
        .describe('The version that runs when none is named.'),
      bin: z.string().optional().describe("Which of the package's programs, where it has several."),
      with: strings.optional().describe('Other packages to install, each with its version.'),
      node: z.int().optional().describe('The least major version of Node that it runs on.'),
      scripts: z.boolean().optional().describe('It needs its install scripts to run.'),
    })
    .refine(({ npm, pypi }) => (npm === undefined) !== (pypi === undefined), 'needs one of npm, pypi'),
  ...settings,
  asRoot: z.strictObject(settings).optional().describe('Added only when the lab runs as root.'),
  key: z
    .strictObject({ env: z.string().regex(/^\w+$/), paid: z.boolean().optional() })
    .optional()
    .describe('The one variable that it takes a key from, and whether a key costs money.'),
  suite: z.enum(SUITE_NAMES).optional(),
  hints: z
    .record(
      z.string(),
      z.strictObject({ tool: z.string().optional(), with: z.record(z.string(), z.unknown()).optional() }),
    )
    .default({})
    .describe('By task, or "*" for all: the tool to use, and inputs to add where the tool takes them.'),
});

export type AdapterSettings = z.infer<typeof adapterSchema>;
export type Hints = AdapterSettings['hints'];

/** A server to benchmark. One from `--stdio` has a command in place of an install. */
export interface Adapter extends Omit<AdapterSettings, 'install'> {
  id: string;
  install?: AdapterSettings['install'];
  command?: string[] | string;
  /** Where a command runs, if not in a fresh folder. */
  cwd?: string | undefined;
  hooksFile?: string | undefined;
}

export function placeProblems(settings: object): Problem[] {
  return Object.entries(settings).flatMap(([field, value]) => unknownPlaceholders(value, PLACES, [field]));
}

function review({ args, env, asRoot, hints, suite }: AdapterSettings): Problem[] {
  const tasks: readonly string[] = suite ? TASKS[suite] : [];
  const strangers = Object.keys(hints).filter((name) => name !== '*' && !tasks.includes(name));
  return [
    ...placeProblems({ args, env, asRoot, hints }),
    ...strangers.map((name) => ({
      path: ['hints', name],
      message: `is not a task of the suite (${tasks.join(', ')})`,
    })),
  ];
}

export function idFrom(name: string): string {
  return slug(name).slice(0, 60) || 'server';
}

function readAdapter(file: string): Adapter {
  const folder = dirname(resolve(file));
  const hooksFile = ['hooks.ts', 'hooks.mjs', 'hooks.js'].map((name) => join(folder, name)).find(existsSync);
  const id = idFrom(basename(file) === FILE ? basename(folder) : basename(file).replace(/\.ya?ml$/, ''));
  return { ...readYamlFile(file, adapterSchema, review), id, hooksFile };
}

export function loadAdapters(): Adapter[] {
  return adapterIds().map((id) => readAdapter(join(FOLDER, id, FILE)));
}

function adapterIds(): string[] {
  return readdirSync(FOLDER)
    .filter((id) => existsSync(join(FOLDER, id, FILE)))
    .sort();
}

/** An npm package with no adapter, which is started with no arguments. */
export function packageAdapter(npm: string, version: string): Adapter {
  if (!NPM_NAME.test(npm)) throw new UsageError(`"${npm}" is not the name of an npm package.`);
  return { id: idFrom(npm), name: npm, install: { npm, version }, args: [], env: {}, hints: {} };
}

/** `ID[@VERSION]`, `npm:PACKAGE[@VERSION]`, or the path of an adapter or its folder. */
export function findAdapter(word: string, suite?: SuiteName): Adapter {
  const [, name = word, version] = /^(.+?)@(\w[\w.+-]*)$/.exec(word) ?? [];
  let adapter: Adapter;
  if (name.startsWith('npm:')) adapter = packageAdapter(name.slice('npm:'.length), version ?? 'latest');
  else if (adapterIds().includes(name)) adapter = readAdapter(join(FOLDER, name, FILE));
  else if (/[/\\]|\.ya?ml$/.test(name) && existsSync(name))
    adapter = readAdapter(statSync(name).isDirectory() ? join(name, FILE) : name);
  else
    throw unknownName(
      'server',
      name,
      adapterIds(),
      '"mcp-lab list servers" shows them. Name any other as npm:PACKAGE, or by the path of its adapter.',
    );
  const install = adapter.install && { ...adapter.install, version: version ?? adapter.install.version };
  return { ...adapter, install, suite: suite ?? adapter.suite };
}
