// The real npm program, against a stand-in registry and a stand-in GitHub.
import { join } from 'node:path';
import { Hono } from 'hono';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import type { JsonObject } from '../../../fixture-server/protocol/json.ts';
import { listenOnLoopback, type NodeApp } from '../../../fixture-server/transports/loopback.ts';
import { scratch } from '../../../test/support/lab.ts';
import { LabError } from '../../util/errors.ts';
import { type DiscoverOptions, discover, type TryPackage } from './discover.ts';
import { readQueue } from './queue.ts';

const REFERENCE = '@modelcontextprotocol/server-memory';

interface World {
  packages?: Record<string, JsonObject>;
  /** The names on each page of npm's search. Without it, the search fails. */
  search?: string[][];
  github?: Record<string, unknown>;
}

afterEach(() => void vi.unstubAllEnvs());

function file(text: string) {
  return { content: Buffer.from(text).toString('base64') };
}

async function standIns({ packages = {}, search, github = {} }: World) {
  const asked: string[] = [];
  const manifest = (name: string) => ({ name, version: '1.0.0', license: 'MIT', bin: 'a.js', ...packages[name] });
  const app: NodeApp = new Hono();
  app.get('/npm/-/v1/search', (c) => {
    const names = c.req.query('text') === 'mcp-server' ? search?.[Number(c.req.query('from')) / 250] : [];
    const objects = (names ?? []).map((name) => ({ package: { ...manifest(name), maintainers: [] } }));
    return search ? c.json({ objects }) : c.json({}, 400);
  });
  app.get('/npm/:name', (c) => {
    const latest = manifest(c.req.param('name'));
    const { name, version } = latest;
    asked.push(name);
    return packages[name]
      ? c.json({ name, 'dist-tags': { latest: version }, versions: { [version]: latest } })
      : c.json({}, 404);
  });
  app.get('/github/:path{.+}', (c) => {
    const found = github[c.req.param('path')];
    if (c.req.path.endsWith('package.json')) asked.push(c.req.param('path'));
    return found instanceof Response ? found.clone() : Response.json(found ?? {}, { status: found ? 200 : 404 });
  });
  const { origin, close } = await listenOnLoopback(app);
  onTestFinished(close);
  const dir = scratch();
  const settings = { registry: `${origin}/npm/`, cache: dir, userconfig: join(dir, 'user'), noproxy: '127.0.0.1' };
  for (const name of Object.keys(process.env)) if (/^npm_config_/i.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ ...settings, globalconfig: join(dir, 'global') }))
    vi.stubEnv(`npm_config_${name}`, value);
  vi.stubEnv('GITHUB_TOKEN', '');
  const results = join(dir, 'results');
  const warnings: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  const tryServer = vi.fn<TryPackage>(async () => ({ queued: true, reason: 'It serves 1 tool.' }));
  const run = (options?: DiscoverOptions) =>
    discover({ results, githubUrl: `${origin}/github`, pages: 1, onWarning, ...options }, tryServer);
  return { run, tryServer, asked, warnings, queue: () => readQueue(results, onWarning) };
}

test('the official list comes first, and a later run goes on from where the limit stopped', async () => {
  const { run, tryServer, asked, warnings, queue } = await standIns({
    packages: {
      [REFERENCE]: { license: 'SEE LICENSE IN LICENSE' },
      good: { license: 'SEE LICENSE IN COPYING', repository: 'github:a/good' },
      closed: { license: 'UNLICENSED' },
    },
    search: [['good', '--global'], ['closed']],
    github: {
      'repos/modelcontextprotocol/servers/readme': file(
        '[SDK](https://github.com/modelcontextprotocol/go-sdk) [Py](https://github.com/a/py) [Memory](src/memory)',
      ),
      'repos/modelcontextprotocol/servers/contents/src/memory/package.json': file(`{"name":"${REFERENCE}"}`),
      'search/repositories': { items: [{ full_name: 'A/good' }, { full_name: 'b/copy' }] },
      'repos/a/good/contents/package.json': file('{"name":"good"}'),
      'repos/b/copy/contents/package.json': file('{"name":"good"}'),
      'repos/a/good': { license: { spdx_id: 'Apache-2.0' } },
    },
  });
  expect(await run({ limit: 1 })).toMatchObject({ decided: [{ name: REFERENCE }], waiting: 4 });
  expect(asked).toHaveLength(2);
  expect((await run({ pages: 2 })).waiting).toBe(0);
  expect(queue()).toMatchObject([
    { name: REFERENCE, status: 'queued', sources: ['official'] },
    { name: 'a/py', version: null, status: 'rejected', reason: expect.stringContaining('no package.json') },
    { name: 'b/copy', status: 'rejected', reason: expect.stringContaining('does not point back') },
    { name: 'closed', status: 'rejected', reason: expect.stringContaining('UNLICENSED') },
    { name: 'good', version: '1.0.0', status: 'queued', licence: 'Apache-2.0', sources: ['npm', 'github'] },
  ]);
  asked.length = 0;
  expect(await run()).toEqual({ decided: [], waiting: 0 });
  expect([asked, warnings, tryServer.mock.calls.map(([name]) => name)]).toEqual([[], [], [REFERENCE, 'good']]);
});

test("the lab's own fault and an interruption store nothing, and a new version is tried again", async () => {
  const packages = { one: { version: '1.0.0' }, two: {} };
  const { run, tryServer, queue, warnings } = await standIns({ packages, search: [['one', 'two']] });
  tryServer
    .mockResolvedValueOnce({ queued: false, reason: 'No tools.' })
    .mockRejectedValueOnce(new LabError('Disk full.'));
  expect((await run()).waiting).toBe(1);
  expect(warnings).toContain('two was not decided: Disk full.');
  packages.one.version = '1.1.0';
  const stop = new AbortController();
  tryServer.mockResolvedValueOnce({ queued: true, reason: '' }).mockImplementationOnce(async () => {
    stop.abort();
    return { queued: false, reason: 'It was ended.' };
  });
  await run({ signal: stop.signal });
  expect(queue()).toMatchObject([{ name: 'one', version: '1.1.0', status: 'queued' }]);
});

test('a spent rate limit leaves repositories waiting, with one warning', async () => {
  const { run, warnings } = await standIns({
    github: {
      'repos/modelcontextprotocol/servers/readme': file('[A](src/a) [B](src/b)'),
      'repos/modelcontextprotocol/servers/contents/src/a/package.json': new Response('', {
        status: 429,
        headers: { 'retry-after': '3600' },
      }),
    },
  });
  expect(await run()).toEqual({ decided: [], waiting: 2 });
  expect(warnings.filter((warning) => warning.includes('Come back in 60 min'))).toHaveLength(1);
});

test('it is an error when every source fails', async () => {
  await expect((await standIns({})).run()).rejects.toThrow(/No source.*official list.*npm.*GitHub/s);
});
