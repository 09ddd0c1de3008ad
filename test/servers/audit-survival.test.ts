// Servers that would keep a naive client for ever. Each ends with a report, and with no process left.
import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { presentAudit } from '../../lab/audit/present.ts';
import { audit } from '../../lab/index.ts';
import { renderHtml } from '../../lab/report/html/report.tsx';
import { isRunning } from '../../lab/system/processes.ts';
import { start } from '../support/lab.ts';
import { checkOf, faultsOf, remote, server } from './servers.ts';

const pair = (run: string) =>
  `tools: [tool('get_a', { run: ${run} }), tool('get_b', { description: 'Reads the barometer on the roof.' })]`;
const listing = (answer: string) => `methods: { 'tools/list': ${answer} }`;
const schema = (json: string) =>
  listing(
    `() => '{"resultType":"complete","ttlMs":0,"cacheScope":"private","tools":[{"name":"get_a","description":"Reads the barometer.","annotations":{"readOnlyHint":true},"inputSchema":' + ${json} + '}]}'`,
  );

const HOSTILE = [
  [
    'endless pages',
    listing("({ cursor = '0' }) => ({ tools: [], nextCursor: String(+cursor + 1) })"),
    'lists-tools',
    'had not ended',
  ],
  [
    'a cursor that loops',
    listing("() => ({ tools: [tool('get_weather')], nextCursor: 'a' })"),
    'lists-tools',
    'circle',
  ],
  ['a huge reply', pair("() => text('x'.repeat(40e6))"), 'good-inputs', 'passed 8 MiB'],
  [
    'a deep schema',
    schema(`'{"type":"object","properties":{"a":'.repeat(20000) + '{}' + '}}'.repeat(20000)`),
    'lists-tools',
    'levels deep',
  ],
  [
    'a $ref that is its own target',
    schema(
      `'{"type":"object","required":["a"],"properties":{"a":{"$ref":"#/$defs/a"}},"$defs":{"a":{"$ref":"#/$defs/a"}}}'`,
    ),
    'lists-tools',
    'back to itself',
  ],
  ['a call that is never answered', pair('never'), 'good-inputs', 'No answer came'],
  ['no answer at all', "methods: { initialize: never, 'server/discover': never }", 'connects', 'No answer came'],
  [
    'a death in mid-call',
    pair("() => process.kill(process.pid, 'SIGKILL')"),
    'good-inputs',
    /SIGKILL|connection failed/,
  ],
] as const;

test.each(HOSTILE)('%s on stdio', async (_, options, id, message) => {
  const made = server(options);
  const report = await audit({ stdio: made.stdio, timeoutSeconds: 3 });
  expect(checkOf(report, id)).toMatchObject({
    outcome: 'fail',
    findings: [{ message: expect.stringMatching(message) }],
  });
  if (id === 'good-inputs') expect(report.ranTools).toEqual(['get_a', 'get_b']);
  expect(renderHtml(presentAudit(report), report.date).length).toBeLessThan(3e6);
  expect(made.pids().filter(isRunning)).toEqual([]);
});

test.each(
  HOSTILE.filter(([, , id]) => id === 'good-inputs').flatMap((row) =>
    [false, true].map((stream) => [...row, stream] as const),
  ),
)('%s on HTTP', async (_, options, id, message, stream) => {
  const report = await audit({ url: (await remote(`stream: ${stream}, ${options}`)).url, timeoutSeconds: 2 });
  expect(checkOf(report, id)?.findings).toMatchObject([{ subject: 'get_a', message: expect.stringMatching(message) }]);
});

test('a pattern that runs away, and a schema that needs itself for ever, stop no audit', async () => {
  const made = server(`tools: [
    tool('get_a', { inputSchema: { type: 'object', required: ['a'], properties: { a: { type: 'string', description: 'The code of the station.', minLength: 60, pattern: '^(\\\\w+)+!$' } } } }),
    tool('get_b', { description: 'Reads the barometer on the roof.', inputSchema: { type: 'object', required: ['a', 'b'], properties: { a: { $ref: '#' }, b: { $ref: '#' } } } })]`);
  const report = await audit({ stdio: made.stdio });
  expect(report.ceiling).toBeNull();
  expect(report.skippedTools).toContainEqual({
    name: 'get_b',
    reason: expect.stringContaining('No inputs could be made'),
  });
});

test('a flood of notifications hides no answer', async () => {
  const made = server(
    pair("(_, { progress }) => { for (let i = 0; i < 60000; i++) progress(i); return text('Done.'); }"),
  );
  const report = await audit({ stdio: made.stdio });
  expect([faultsOf(report), report.ranTools]).toEqual([{}, ['get_a', 'get_b']]);
});

const STUBBORN = `process.on('SIGTERM', () => {}); setInterval(() => {}, 1000);
  remember(spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { detached: true, stdio: 'ignore', env: {} }).pid)`;

test.runIf(process.platform === 'linux').each(['SIGINT', 'SIGKILL'] as const)(
  '%s to the lab leaves neither a stubborn server nor its detached child',
  async (signal) => {
    const made = server('lingers: true, methods: { initialize: never }', STUBBORN);
    const { child } = start(made.dir, ['audit', '--stdio', made.line]);
    await vi.waitFor(() => expect(made.pids()).toHaveLength(2), 20_000);
    child.kill(signal);
    await once(child, 'close');
    await vi.waitFor(() => expect(made.pids().filter(isRunning)).toEqual([]), 10_000);
  },
);

test('when the time is up, the rest is left out and not blamed', async () => {
  const pages = listing(
    "async ({ cursor }) => (await sleep(1700), { tools: cursor ? [] : [tool('get_weather')], nextCursor: cursor ? undefined : 'a' })",
  );
  const report = await audit({ stdio: server(`${pages}`, 'await sleep(2000)').stdio, timeoutSeconds: 2 });
  expect(JSON.stringify(report.traffic)).toMatch(/The time was up|No answer came/);
  expect([report.ceiling, checkOf(report, 'good-inputs')?.outcome]).toEqual([null, 'not-tested']);
});
