import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Recorder } from '../../fixture-server/protocol/recorder.ts';
import { CallFilter } from '../../lab/check/call-filter.ts';
import { proxyHttp } from '../../lab/check/http-proxy.ts';
import { headIn, lettersOf } from '../../lab/check/likeness.ts';
import { presentCheck } from '../../lab/check/present.ts';
import { recogniser } from '../../lab/check/recognise.ts';
import { CASES, TRAITS } from '../../lab/check/traits.ts';
import { Secrets } from '../../lab/connect/secrets.ts';
import { type CheckReport, check, loadCases, support } from '../../lab/index.ts';
import { renderHtml } from '../../lab/report/html/report.tsx';
import { isRunning } from '../../lab/system/processes.ts';
import { seriousViolations, useBrowser } from '../support/browser.ts';
import { lab, scratch } from '../support/lab.ts';
import { remote, server } from './servers.ts';

const open = useBrowser();
const TROUBLED = [process.execPath, fileURLToPath(new URL('troubled.mjs', import.meta.url))];
const CLIENTS = ['claude-code', 'codex', 'gemini-cli'];
const PROBLEMS = {
  'tools/pagination': 'get_page_two',
  'tools/description-length': 'get_long_description',
  'schema/root-one-of': 'get_root_choice',
  'results/structured-only': 'get_structured_only',
  'tools/name-length': 'get_over_long_name_'.padEnd(128, 'x'),
};

const found = ({ findings }: CheckReport) => findings.map((each) => `${each.client} ${each.case} ${each.tool}`).sort();

function published(clients: string[], problems: Record<string, string>) {
  const shows = (cell: ReturnType<typeof support>) =>
    cell.status !== 'unknown' && (cell.status !== 'supported' || cell.caveats.length > 0);
  return clients
    .flatMap((client) =>
      Object.entries(problems).flatMap(([id, tool]) =>
        shows(support(client, id, { transport: 'stdio' })) ? `${client} ${id} ${tool}` : [],
      ),
    )
    .sort();
}

test('each known problem is reported for exactly the real clients whose published cells show it', {
  timeout: 400_000,
}, async () => {
  const report = await check({ stdio: TROUBLED, clients: CLIENTS });
  expect(found(report)).toEqual(published(CLIENTS, PROBLEMS));
  expect(new Set(report.findings.map((each) => each.case)).size).toBe(5);
  expect(report.clients.map(({ connected, inconclusive }) => [connected, inconclusive])).toEqual(
    CLIENTS.map(() => [true, null]),
  );

  const file = join(scratch(), 'check.html');
  writeFileSync(file, renderHtml(presentCheck(report), report.date));
  const { page, seen } = await open(pathToFileURL(file).href);
  const dangling = await page
    .locator('a[href^="#"]')
    .evaluateAll((links) =>
      links.map((link) => link.getAttribute('href')?.slice(1) ?? '').filter((id) => !document.getElementById(id)),
    );
  expect([dangling, seen.errors, await seriousViolations(page)]).toEqual([[], [], []]);
});

test('--static predicts the same from the definitions, and calls nothing', async () => {
  const { 'results/structured-only': _, ...visible } = PROBLEMS;
  const clients = [...CLIENTS, 'copilot-cli', 'opencode', 'qwen-code', 'crush', 'cline', 'continue'];
  const report = await check({ stdio: TROUBLED, clients, static: true });
  expect([report.prediction, found(report)]).toEqual([true, published(clients, visible)]);
  const clean = server();
  expect([found(await check({ stdio: clean.stdio, static: true })), clean.calls()]).toEqual([[], []]);
});

const KEY = 'k3y-0f-the-user-4711';
const CLEAN = `tools: [tool('get_weather'), tool('read_file', { description: 'Opens a page of the handbook.', run: () => text('The key is ${KEY}.') }),
  tool('add_note', { description: 'Adds a note to the log.', annotations: { readOnlyHint: false } }), tool('delete_station', { description: 'Deletes a station.' })]`;

test('a clean server gets no finding, only allowed tools run, and nothing is stored or left', {
  timeout: 400_000,
}, async () => {
  const made = server(CLEAN);
  const clients = CLIENTS.flatMap((id) => ['--client', id]);
  const { status, stdout } = await lab(
    made.dir,
    'check',
    '--stdio',
    made.line,
    '--env',
    `KIT_KEY=${KEY}`,
    ...clients,
    '--call',
    'add_note',
    '--with',
    '{"city":"Åre"}',
    '--json',
  );
  const report: CheckReport = JSON.parse(stdout);
  expect([status, report.findings]).toEqual([0, []]);
  expect(made.calls()).toEqual(CLIENTS.flatMap(() => ['add_note', 'get_weather', 'read_file']));
  for (const { calls } of report.clients)
    expect(calls[0]).toEqual({
      tool: 'add_note',
      argumentsIntact: true,
      returned: true,
      parts: [{ part: 'text', reached: 'whole' }],
    });
  expect([stdout.includes(KEY), existsSync(join(made.dir, 'results')), made.pids().filter(isRunning)]).toEqual([
    false,
    false,
    [],
  ]);
});

test.each(['http', 'sse'])('on %s the sealed client reaches a server whose header it never has', async (transport) => {
  const { url } = await remote(
    `only: 'handshake', gate: ({ headers }) => headers['x-api-key'] === '${KEY}' ? undefined : [401]`,
    transport,
  );
  const report = await check({ url, headers: { 'X-Api-Key': KEY }, clients: ['claude-code'] });
  expect(report).toMatchObject({
    findings: [],
    clients: [{ connected: true, transport, protocolVersion: '2025-11-25', calls: [{ argumentsIntact: true }] }],
  });
});

test('a client that cannot connect is told by the message at which it broke', async () => {
  const report = await check({ stdio: server("only: 'stateless'").stdio, clients: ['gemini-cli'] });
  expect(report.findings).toMatchObject([
    { tool: null, case: 'version/2026-07-28', message: expect.stringContaining('Method not found') },
  ]);
});

test('the proxy itself refuses a forbidden call, in any wrapping, and withholds a credential', async () => {
  const made = await remote(CLEAN);
  const target = { type: 'http', url: made.url, headers: { 'X-Api-Key': KEY } } as const;
  const proxy = await proxyHttp(
    new CallFilter(new Recorder(() => {}), new Set(['read_file']), new Secrets({ target, secrets: [] })),
    target,
    'http',
  );
  onTestFinished(proxy.close);
  const call = (name: string) =>
    JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: { city: 'Oslo' } } });
  const post = async (body: string) =>
    (await fetch((proxy.entry as { url: string }).url, { method: 'POST', body })).text();
  expect(await post(call('delete_station'))).toContain('safety rules');
  expect(await post(`[${call('read_file')},${call('add_note')}]`)).toContain('safety rules');
  expect(await post(`${call('add_note')} `.repeat(2))).toBe('');
  expect([await post(call('read_file')), made.calls()]).toEqual([
    expect.stringContaining('The key is <secret>.'),
    ['read_file'],
  ]);
});

test('the baseline is a gate, and JUnit follows it', async () => {
  const dir = scratch({ 'none.yaml': 'findings: []\n' });
  const run = (line: string, ...more: string[]) =>
    lab(dir, 'check', '--static', '--stdio', line, '--junit', 'j.xml', ...more);
  const [troubled, failures] = [
    TROUBLED.map((word) => `"${word}"`).join(' '),
    () => /failures="(\d+)"/.exec(readFileSync(join(dir, 'j.xml'), 'utf8'))?.[1],
  ];
  const first = await run(troubled, '--baseline', 'none.yaml', '--json');
  expect([first.status, failures()]).toEqual([1, String(JSON.parse(first.stdout).findings.length)]);
  writeFileSync(join(dir, 'report.json'), first.stdout);
  expect((await run(troubled, '--update-baseline', 'b.yaml')).status).toBe(0);
  for (const file of ['b.yaml', 'report.json'])
    expect([(await run(troubled, '--baseline', file)).status, failures()]).toEqual([0, '0']);
  expect(await run(server().line, '--baseline', 'b.yaml')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('No longer found'),
  });
});

test.each([
  [{ call: { tool: 'delete_station' } }, 'never runs this tool'],
  [{ call: { tool: 'add_nte' } }, 'Did you mean "add_note"'],
  [{ clients: ['typescript-sdk-v1'] }, 'has no model'],
])('%j is bad usage', async (options, words) => {
  await expect(check({ stdio: server(CLEAN).stdio, ...options })).rejects.toThrow(words);
});

test("a client's own tool is not taken for the server's, and renamed ones are told apart", () => {
  const tools = [
    { name: 'read_file', description: 'Opens a page.' },
    { name: 'a.b', description: 'The first.' },
    { name: 'a_b', description: 'The second.' },
  ];
  const declared = [
    { name: 'read_file', description: 'Reads a file from disk.' },
    { name: 'mcp__fx__a_b', description: 'The first.' },
  ];
  expect(recogniser(tools)(declared)).toMatchObject([{ fixtureName: 'a.b' }]);
});

test('a text is found through quoting, and a cut is placed', () => {
  const source = 'Line one of the "handbook",\nand <line two> of it: café. Then a third sentence.';
  const heads = [
    JSON.stringify(source).replace('é', '\\u00e9').replace('<', '&lt;'),
    `${source.slice(0, 55)}… [cut]`,
    'Line',
  ].map((seen) => headIn(source, lettersOf(seen)));
  expect(heads).toEqual([source.length, 55, 0]);
});

test('every case that a check can name is in the catalogue, with advice', () => {
  const sources = ['traits', 'results'].map((name) =>
    readFileSync(new URL(`../../lab/check/${name}.ts`, import.meta.url), 'utf8'),
  );
  const named = [...sources.join().matchAll(/'((?:schema|results|http|version|stdio)\/[\w-]+)'/g)].map(
    ([, id]) => id as string,
  );
  const ids = [
    ...new Set([
      ...named,
      ...Object.values(CASES),
      ...TRAITS.map((each) => each.case),
      'results/image',
      'results/audio',
    ]),
  ];
  expect(loadCases({ patterns: ids }).filter(({ advice }) => advice)).toHaveLength(ids.length);
});
