import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, onTestFinished, test } from 'vitest';
import { Recorder } from '../fixture-server/protocol/recorder.ts';
import { marker } from '../lab/cases/markers.ts';
import { fill } from '../lab/cases/placeholders.ts';
import { loadCases } from '../lab/catalogue/load.ts';
import { loadClient } from '../lab/drivers/load.ts';
import { ownClient } from '../lab/drivers/own.ts';
import { commandClient } from '../lab/harness/client-under-test.ts';
import { prepareLaunch } from '../lab/harness/launch.ts';
import { fixtureServer } from '../lab/harness/servers.ts';
import { runSession } from '../lab/harness/session.ts';
import { SURFACES } from '../lab/harness/surfaces/index.ts';
import { taskOf } from '../lab/harness/task.ts';
import { serveModel } from '../lab/model/server.ts';
import { eventSchema } from '../lab/recording/events.ts';
import { Workspace } from '../lab/system/workspace.ts';
import { randomSecret } from '../lab/util/ids.ts';
import { jsonLines, lab, scratch, scripted, start } from './support/lab.ts';

const [CALL] = loadCases({ patterns: ['tools/call'] });

function newWorkspace() {
  const workspace = new Workspace();
  onTestFinished(() => workspace.close());
  return workspace;
}

/** Calls the tool of every server that it is configured with. */
const CALLS_EACH = `
  import { spawn } from 'node:child_process';
  import { once } from 'node:events';
  import fs from 'node:fs';
  const _meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {} };
  for (const [name, { command, args }] of Object.entries(JSON.parse(fs.readFileSync(process.env.MCP_LAB_CONFIG)).mcpServers)) {
    const server = spawn(command, args);
    const params = { _meta, name: 'echo', arguments: { nonce: 'for-' + name } };
    server.stdin.write(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }) + '\\n');
    await once(server.stdout, 'data');
    server.stdin.end();
  }`;

async function sessionWith(names: string[], surface = SURFACES.headless) {
  const workspace = newWorkspace();
  const keys = names.map((name) => ({ nonce: `for-${name}`, secret: randomSecret() }));
  const client = commandClient({
    line: `"${process.execPath}" client.mjs`,
    cwd: scratch({ 'client.mjs': CALLS_EACH }),
  });
  const { events } = await runSession(
    {
      servers: names.map((name, index) =>
        fixtureServer(name, fill(CALL.test, keys[index]), 'stdio', keys[index].nonce),
      ),
      model: { name: '', serve: (base, { fixture }) => serveModel({ ...base, fixture, asks: [] }, 'dummy') },
      surface,
      task: taskOf(undefined, CALL.test),
    },
    {
      client,
      recorder: new Recorder(() => {}),
      sandbox: workspace.sandbox(),
      workspace,
      modelKey: 'dummy',
      timeoutMs: 60_000,
      redact: (text) => text,
      hidden: { paths: [] },
      signal: new AbortController().signal,
    },
  );
  return { events, markers: keys.map((each) => marker(each, 'tool')) };
}

test('with two servers every event on the wire names its own, and their connections stay apart', async () => {
  const { events, markers } = await sessionWith(['fx', 'other']);
  expect(events.filter(({ kind }) => kind === 'message')).toMatchObject([
    { server: 'fx', connection: 1, from: 'client', text: expect.stringContaining('for-fx') },
    { server: 'fx', connection: 1, from: 'server', text: expect.stringContaining(markers[0]) },
    { server: 'other', connection: 2, from: 'client', text: expect.stringContaining('for-other') },
    { server: 'other', connection: 2, from: 'server', text: expect.stringContaining(markers[1]) },
  ]);
  const places = events.map((event) => eventSchema.parse(event)).filter((event) => 'connection' in event);
  expect(new Set(places.map(({ server, connection }) => `${server} ${connection}`))).toEqual(
    new Set(['fx 1', 'other 2']),
  );
});

test('the default server is not named where it is the only one', async () => {
  const { events } = await sessionWith(['fx']);
  expect(events.filter(({ kind }) => kind === 'message')).toHaveLength(2);
  expect(events.filter((event) => 'server' in event)).toEqual([]);
});

test('the surface says when and how a client has finished, with no process that exits', async () => {
  let typed = '';
  const surface = {
    start: () => ({
      async act({ prompt }) {
        typed = prompt;
      },
      finished: async () => ({ cutShort: false }),
      capture: async () => ({
        output: { stdout: typed, stderr: '', overflowed: false },
        exit: { outcome: 'finished', detail: 'Its prompt came back.' },
      }),
    }),
  };
  expect((await sessionWith(['fx'], surface)).events).toMatchObject([
    { kind: 'client-start' },
    { kind: 'client-output', text: expect.stringContaining('echo') },
    { kind: 'client-exit', outcome: 'finished', detail: 'Its prompt came back.' },
  ]);
});

function launchWithTwo(id: string) {
  const sandbox = newWorkspace().sandbox();
  const client = { ...loadClient(id), installation: { program: [], values: { node: process.execPath } } };
  const servers = ['a', 'b'].map((name) => ({ name, entry: { type: 'http', url: `http://${name}.example/` } }));
  const inputs = { servers, task: { prompt: 'Go.', asks: [] }, model: { url: '', key: '', name: '' } };
  const { command } = prepareLaunch(client, sandbox, inputs);
  return { command, file: (name: string) => readFileSync(join(sandbox.dir, name), 'utf8') };
}

test("a driver's files and options hold every server, and one with room for only one is refused", () => {
  expect(parseToml(launchWithTwo('codex').file('home/.codex/config.toml')).mcp_servers).toMatchObject({
    a: { url: 'http://a.example/' },
    b: { url: 'http://b.example/' },
  });
  expect(launchWithTwo('claude-code').command).toEqual(
    expect.arrayContaining(['--allowedTools=mcp__a', '--allowedTools=mcp__b']),
  );
  expect(() => launchWithTwo('mcporter')).toThrow('room for only one server at "{{entry}}"');
});

const DRIVER = {
  name: 'Two-faced',
  kind: 'tool',
  programs: [['{{node}}', 'client.mjs']],
  version: { args: ['--version'], pattern: '^(.+)' },
  transports: ['stdio'],
};

test("a driver's hash is the same with the default server's name as with its placeholder", () => {
  const hashWith = (key: string) =>
    ownClient({ id: 'mine', driver: { ...DRIVER, files: { 'a.json': { [key]: '{{entry}}' } } } }).driverHash;
  expect(hashWith('{{server}}')).toBe(hashWith('fx'));
  expect(hashWith('{{server}}')).not.toBe(hashWith('other'));
});

test.each([
  [{ surface: 'web', surfaces: { web: {} } }, 'surface: cannot stand beside "surfaces"'],
  [{ surfaces: {} }, 'surfaces: needs one of headless, web'],
])('a driver with %j is refused', (fields, message) => {
  expect(() => ownClient({ id: 'mine', driver: { ...DRIVER, ...fields } })).toThrow(message);
});

/** A client that shows a result only on its web surface. It opens no browser, so any file can stand for Chromium. */
function twoSurfaces() {
  const driver = { ...DRIVER, surfaces: { headless: {}, web: { args: ['--show'], settings: { '--show': 'On.' } } } };
  return scratch({
    'client.mjs': `if (process.argv.includes('--version')) console.log('1.0.0'); else await import('./body.mjs');`,
    'body.mjs': scripted(`
      await request('tools/list');
      const result = await request('tools/call', { name: ask[1].call, arguments: ask[1].with });
      if (process.argv.includes('--show') && process.env.MCP_LAB_CHROMIUM) console.log(JSON.stringify(result));`),
    'mcp-lab.yaml': JSON.stringify({ client: { id: 'two', driver }, cases: ['tools/call'] }),
  });
}

test('a driver with two surfaces gets a test on each, in a shard too, and their cells stay apart', async () => {
  const dir = twoSurfaces();
  const { stdout } = await start(dir, ['run', '--shard', '1/1', '--json'], { MCP_LAB_CHROMIUM: process.execPath }).done;
  const summary = (results) => results.map(({ surface, status }) => `${surface} ${status}`).sort();
  const results = jsonLines(stdout);
  expect(summary(results)).toEqual(['headless partial', 'web supported']);
  expect(results.find(({ surface }) => surface === 'web')?.settings).toEqual({ '--show': 'On.' });
  expect(summary(jsonLines((await lab(dir, 'matrix', '--json')).stdout))).toEqual(summary(results));
});

test('a surface that the machine cannot run does not cost the other', async () => {
  const dir = twoSurfaces();
  const { stdout, stderr } = await start(dir, ['run', '--json'], { MCP_LAB_CHROMIUM: join(dir, 'none') }).done;
  expect(jsonLines(stdout).map(({ surface }) => surface)).toEqual(['headless']);
  expect(stderr).toContain('its web surface needs Chromium');
});
