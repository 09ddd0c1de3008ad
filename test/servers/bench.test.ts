import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findAdapter, loadAdapters } from '../../lab/bench/adapter.ts';
import { doJob } from '../../lab/bench/job.ts';
import { ownAdapter } from '../../lab/bench/own.ts';
import { percentile } from '../../lab/bench/statistics.ts';
import { findPostgres } from '../../lab/bench/suites/postgres.ts';
import { type BenchOptions, type BenchResult, bench, buildSite, verify } from '../../lab/index.ts';
import { isRunning } from '../../lab/system/processes.ts';
import { seriousViolations, useBrowser } from '../support/browser.ts';
import { jsonLines, lab, scratch } from '../support/lab.ts';
import { server } from './servers.ts';

const open = useBrowser();

async function benched(options: BenchOptions) {
  const { results, untested } = await bench({ results: join(scratch(), 'results'), ...options });
  expect(untested).toEqual([]);
  return results[0] as BenchResult;
}

const statuses = ({ tests }: Pick<BenchResult, 'tests'>) => tests.map(({ status }) => status).join(' ');
const all = (status: string) => Array(5).fill(status).join(' ');
const tools = (list: Record<string, string[]>, run: string) =>
  `tools: Object.entries(${JSON.stringify(list)}).map(([name, names]) => tool(name, {
    inputSchema: inputs(Object.fromEntries(names.map((each) => [each, 'string']))), run: (given) => (${run})(name, given) }))`;

/** Not the names that any real server has. */
const FILES = {
  saveFile: ['file_path', 'text'],
  cat: ['file_path'],
  ls: ['directory'],
  find: ['directory', 'keyword'],
  rename: ['old_path', 'new_path'],
};
const REAL_FILES = `(name, a) => text(String({
  saveFile: () => fs.writeFileSync(a.file_path, a.text), cat: () => fs.readFileSync(a.file_path), ls: () => fs.readdirSync(a.directory),
  find: () => fs.readdirSync(a.directory).filter((each) => each.includes(a.keyword)), rename: () => fs.renameSync(a.old_path, a.new_path) }[name]()))`;
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

test('tools are found by role, and the numbers are those of the runs', async () => {
  const result = await benched({ stdio: server(tools(FILES, REAL_FILES)).stdio, suite: 'filesystem', repeat: 3 });
  expect(result.tests.map(({ tool }) => tool)).toEqual(Object.keys(FILES));
  expect(result).toMatchObject({
    connect_status: 'ready',
    auth_class: 'free',
    tool_count: 5,
    server_version: '1.0.0',
    overall: { total_tests: 5, passed: 5, failed: 0, pass_rate: 1 },
  });
  for (const { runs, latency_ms, spread } of result.tests)
    expect([spread.min_ms, latency_ms, spread.max_ms]).toEqual(
      runs.map((run) => run.latency_ms).sort((a, b) => Number(a) - Number(b)),
    );
  expect([percentile([40, 10, 20, 30, 50], 0.5), percentile([40, 10, 20, 30, 50], 0.9), percentile([], 0.5)]).toEqual([
    30,
    46,
    null,
  ]);
});

test.for([
  ['filesystem', FILES, []],
  ['database', { execute_sql: ['sql'] }, ['{{sqlite}}']],
  [
    'browser',
    { navigate: ['url'], screenshot: [], snapshot: [], click: ['selector'], fill: ['selector', 'value'] },
    [],
  ],
] as const)(
  'a server that says "success", repeats its inputs and does nothing passes no %s task',
  async ([suite, list, args]) => {
    const liar = `(_, given) => ({ content: [...text('Success: ' + JSON.stringify(given)).content, { type: 'image', mimeType: 'image/png', data: '${PIXEL}' }] })`;
    const result = await benched({ stdio: [...server(tools(list as never, liar)).stdio, ...args], suite });
    expect([statuses(result), result.overall.pass_rate, result.overall.p50_latency_ms]).toEqual([
      all('failed'),
      0,
      null,
    ]);
  },
);

test('an error, a hang and a missing tool each have their status', async () => {
  const { rename: _, ...list } = FILES;
  const run = `(name, a) => name === 'cat' ? refuse('No.') : name === 'ls' ? never() : (${REAL_FILES})(name, a)`;
  const result = await benched({ stdio: server(tools(list, run)).stdio, suite: 'filesystem', timeoutSeconds: 2 });
  expect([statuses(result), result.overall]).toMatchObject([
    'passed error failed passed skipped',
    { passed: 2, failed: 2, skipped: 1 },
  ]);
});

test('paths are given in the form that a tool asks for, and a guess of the lab is not held against it', async () => {
  const list = {
    write_file: ['directory', 'filename', 'content'],
    read_json: ['path'],
    get_file_contents: ['path'],
    list_files: ['path', 'sort_key'],
    rename_file: ['path', 'new_name'],
  };
  const run = `(name, a) => name === 'list_files' ? refuse('No such key.') : text(String({
    write_file: () => fs.writeFileSync(a.directory + '/' + a.filename, a.content), get_file_contents: () => fs.readFileSync(a.path),
    rename_file: () => fs.renameSync(a.path, a.path.replace(/[^/]*$/, a.new_name)) }[name]()))`;
  const { dir, stdio } = server(tools(list, run));
  const result = await benched({ stdio: [...stdio, `--root=${dir}`], suite: 'filesystem' });
  expect([statuses(result), result.tests[2]?.reason]).toEqual([
    'passed passed skipped skipped passed',
    expect.stringContaining('"sort_key"'),
  ]);
  expect(readdirSync(dir).filter((name) => name.startsWith('mcp-lab-'))).toEqual([]);
});

test('a database that the lab cannot see is skipped, not failed', async () => {
  expect(
    statuses(await benched({ stdio: server(tools({ query: ['sql'] }, "() => text('ok')")).stdio, suite: 'database' })),
  ).toBe(all('skipped'));
});

test.runIf(findPostgres())('the suite starts a PostgreSQL, and leaves none', async () => {
  const connect = `const { default: pg } = await import('${import.meta.resolve('pg')}'); const db = new pg.Client(process.argv[2]); await db.connect();
    const [{ data_directory }] = (await db.query('SHOW data_directory')).rows; fs.writeFileSync(new URL('data', import.meta.url), data_directory);
    remember(parseInt(fs.readFileSync(data_directory + '/postmaster.pid', 'utf8')))`;
  const made = server(
    tools({ run_sql: ['statement'] }, 'async (_, a) => text(JSON.stringify((await db.query(a.statement)).rows))'),
    connect,
  );
  expect(statuses(await benched({ stdio: [...made.stdio, '{{postgres}}'], suite: 'database' }))).toBe(all('passed'));
  expect([
    made.pids().length,
    made.pids().filter(isRunning),
    existsSync(readFileSync(join(made.dir, 'data'), 'utf8')),
  ]).toEqual([2, [], false]);
});

test('a real browser server is installed, sealed, audited and published', { timeout: 240_000 }, async () => {
  const dir = scratch();
  const { status, stdout } = await lab(dir, 'bench', 'playwright', '--json');
  const [result] = jsonLines<BenchResult>(stdout);
  expect([status, statuses(result as BenchResult), result?.audit?.coverage.tools]).toEqual([
    0,
    all('passed'),
    result?.tool_count,
  ]);
  expect(stdout).not.toMatch(/\/tmp\/mcp-lab-\w+\/t/);
  buildSite({ results: join(dir, 'results'), out: join(dir, 'site') });
  const { page } = await open(pathToFileURL(join(dir, 'site', 'servers.html')).href);
  expect(await page.locator('.server-card').textContent()).toMatch(
    /Playwright.*Free to test.*Audit: \d+.*Tested \d+ of/,
  );
  expect([await page.locator('.bar').count(), await seriousViolations(page)]).toEqual([5, []]);
});

test('a failed install is a published rejection, and a changed record is damage', async () => {
  const results = join(scratch(), 'results');
  const result = await benched({ servers: ['filesystem@0.0.0-none'], results });
  expect([result.rejected, statuses(result), verify({ results }).damage]).toEqual([
    expect.stringContaining('0.0.0-none'),
    all('skipped'),
    [],
  ]);
  const folder = join(results, '_servers', 'filesystem');
  const file = join(folder, readdirSync(folder)[0] as string);
  writeFileSync(file, readFileSync(file, 'utf8').replace('"passed":0', '"passed":5'));
  expect(verify({ results }).damage).toEqual([expect.stringContaining('does not match its digest')]);
});

test('a server gets only the allowed variables, in a fresh home and folder', async () => {
  vi.stubEnv('KIT_KEY', 'k3y-of-the-user');
  vi.stubEnv('OTHER_KEY', 'not-for-it');
  onTestFinished(() => void vi.unstubAllEnvs());
  const made = server(
    '',
    "fs.writeFileSync(new URL('env', import.meta.url), JSON.stringify([process.env, fs.readdirSync('.'), fs.readdirSync(process.env.HOME)]))",
  );
  await benched({ stdio: made.line, key: 'KIT_KEY', env: { SETTING: 'on' }, suite: 'filesystem' });
  const [env, ...folders] = JSON.parse(readFileSync(join(made.dir, 'env'), 'utf8'));
  const allowed = [
    'PATH',
    'HOME',
    'USER',
    'SHELL',
    'LANG',
    'LC_ALL',
    'TZ',
    'TMPDIR',
    /* the kit sets this itself */ 'CALL_LOG',
  ];
  expect([
    Object.keys(env)
      .filter((name) => !allowed.includes(name))
      .sort(),
    folders,
  ]).toEqual([
    ['KIT_KEY', 'SETTING'],
    [[], []],
  ]);
});

const WANTS_KEY =
  "if (process.env.KIT_KEY !== 'right-key-1') { console.error(process.env.KIT_KEY ? 'Invalid API key ' + process.env.KIT_KEY : 'KIT_KEY is required'); process.exit(1); }";

test.each([
  ['auth_required', 'requires_auth', WANTS_KEY, ''],
  ['auth_invalid', 'requires_auth', WANTS_KEY, 'wrong-key-1'],
  ['ready', 'requires_auth', WANTS_KEY, 'right-key-1'],
  ['error', 'unknown', "JSON.parse('}')", undefined],
  [
    'error',
    'unknown',
    'console.error("ModuleNotFoundError: No module named \'tiktoken\'\\nmax_tokens is required"); process.exit(1)',
    undefined,
  ],
  ['timeout', 'unknown', "console.error('No API key set; going on without one'); await sleep(60000)", undefined],
])('the connection is %s', async (connect_status, auth_class, before, value) => {
  vi.stubEnv('KIT_KEY', value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const result = await benched({ stdio: server('', before).stdio, key: value === undefined ? undefined : 'KIT_KEY' });
  expect(result).toMatchObject({ connect_status, auth_class, tests: [] });
  expect(JSON.stringify(result)).not.toContain('-key-1');
});

test.runIf(process.platform === 'linux')(
  "a detached grandchild is ended, and the user's own copy of the server lives",
  async () => {
    const orphan = `const { execFileSync } = await import('node:child_process'); process.on('SIGTERM', () => {}); setInterval(() => {}, 1000);
    if (!process.env.OWN) remember(parseInt(execFileSync('sh', ['-c', 'env -i setsid sleep 300 >/dev/null 2>&1 </dev/null & echo $!'])))`;
    const made = server('lingers: true', orphan);
    const own = spawn(process.execPath, made.stdio.slice(1), { env: { OWN: '1' } });
    onTestFinished(() => void own.kill('SIGKILL'));
    await vi.waitFor(() => expect(made.pids()).toEqual([own.pid]), 10_000);
    const { cleanup } = await benched({ stdio: made.stdio });
    expect([cleanup, made.pids().length, made.pids().filter(isRunning)]).toEqual([
      { ended_by: 'SIGKILL', survivors: 1 },
      3,
      [own.pid],
    ]);
  },
);

async function hooked(hooks: string) {
  const dir = scratch({
    'hooks.ts': `import fs from 'node:fs'; const log = (line: string) => fs.appendFileSync(new URL('log', import.meta.url), line + ' '); ${hooks}`,
  });
  const adapter = {
    ...ownAdapter({ stdio: server(tools(FILES, REAL_FILES)).stdio, suite: 'filesystem' }),
    hooksFile: join(dir, 'hooks.ts'),
  };
  const job = {
    adapter,
    command: adapter.command ?? [],
    key: undefined,
    taskMs: 10_000,
    repeat: 1,
    audit: false,
    installedIn: dir,
  };
  const { result } = await doJob(job, new AbortController().signal);
  return [statuses(result), readFileSync(join(dir, 'log'), 'utf8').trim()];
}

test('the four hooks run in order, and may call tools and change hints', async () => {
  expect(
    await hooked(`export const preConnect = ({ hints }) => { log('pre'); hints.move = { tool: 'none' }; };
      export const preTask = (_, task) => { if (task === 'list') throw new Error('No.'); log('<' + task); };
      export const postTask = () => log('>');
      export const postConnect = async ({ call, places }) => log((await call('ls', { directory: places.dir })).slice(0, 7));`),
  ).toEqual(['passed passed skipped passed skipped', 'pre <write > <read > <search > <move > mcp-lab']);
});

test('if preConnect fails, every task is skipped', async () => {
  expect(
    await hooked(
      "export const preConnect = () => { throw new Error('No.'); }; export const postConnect = () => log('post');",
    ),
  ).toEqual([all('skipped'), 'post']);
});

test('every adapter loads, and a wrong one names its line and field', () => {
  expect(loadAdapters().length).toBeGreaterThan(5);
  const dir = scratch({ 'adapter.yaml': 'name: A\ninstall: { npm: a, version: 1.0.0 }\nargs: ["{{dri}}"]\n' });
  expect(() => findAdapter(dir)).toThrow(/adapter.yaml:3: args: \{\{dri\}\} is not known here. Did you mean "dir"/);
});
