import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { driverSchema } from '../clients/_shared/driver.ts';
import { caseFiles } from '../lab/catalogue/load.ts';
import { loadClient, loadClients, profilesOf } from '../lab/drivers/load.ts';
import { render, templateProblems } from '../lab/drivers/template.ts';
import { DIALECTS } from '../lab/model/dialects/index.ts';
import { withDigest } from '../lab/store/result.ts';
import { readYamlFile } from '../lab/system/yaml-file.ts';
import { jsonLines, lab, scratch, start } from './support/lab.ts';

const PLAIN_CALL = ['--case', 'tools/call', '--transport', 'stdio', '--json'];
const REAL = { anthropic: 'claude-code', 'openai-chat': 'continue', 'openai-responses': 'codex', gemini: 'gemini-cli' };

test.each(DIALECTS)('a real client calls a tool through the $name dialect', { timeout: 600_000 }, async ({ name }) => {
  const { stdout, stderr } = await lab(scratch(), 'run', '--client', REAL[name], ...PLAIN_CALL);
  const [result] = jsonLines(stdout);
  expect(result?.status, stderr).toBe('supported');
  expect(result.traffic).toContainEqual(expect.objectContaining({ kind: 'model-request', dialect: name }));
});

test.each(loadClients())('the driver of $id is short, and names only cases that exist', (client) => {
  const { notOffered, byApplication, profiles = {} } = client.driver;
  const patterns = [...notOffered, ...byApplication, ...Object.values(profiles)].flatMap(({ cases = [] }) => cases);
  const ids = [...caseFiles().keys()];
  expect(patterns.filter((pattern) => !ids.some((id) => picomatch.isMatch(id, pattern)))).toEqual([]);
  expect(readFileSync(join(client.source, 'driver.yaml'), 'utf8').split('\n').length).toBeLessThan(150);
  // With its key in no variable, a client would pass this case whatever it hands on.
  const exposed = Object.values(client.driver.env).includes('{{model.key}}') || client.driver.kind !== 'agent';
  expect(exposed || notOffered.some(({ cases }) => cases.includes('stdio/env-private'))).toBe(true);
  const hashes = profilesOf(client).map((profile) => loadClient(client.id, profile).driverHash);
  expect(new Set(hashes).size).toBe(hashes.length);
});

test('a profile changes the run, and is stored with the result', async () => {
  const [result] = jsonLines(
    (await lab(scratch(), 'run', '--client', 'claude-code', '--profile', 'handshake', ...PLAIN_CALL)).stdout,
  );
  expect(result).toMatchObject({
    profile: 'handshake',
    protocolVersion: '2025-11-25',
    settings: { profile: expect.any(String) },
  });
  expect(await lab(scratch(), 'run', '--client', 'claude-code', '--profile', 'handshak')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"handshake"?'),
  });
});

test('a failed plain call is run once more, and then the rest of the row is skipped with one message', async () => {
  const dir = scratch({
    'build.mjs': "if (process.argv.includes('--version')) console.log('9.9.9 (Claude Code)'); else process.exit(7);",
  });
  const { status, stdout, stderr } = await lab(
    dir,
    'run',
    '--client',
    'claude-code',
    '--client-path',
    'build.mjs',
    '--case',
    'tools',
    '--transport',
    'stdio',
    '--json',
  );
  const failed = { case: 'tools/call', status: 'test-failed', client: { version: '9.9.9+local' } };
  expect([status, jsonLines(stdout)]).toMatchObject([0, [failed, failed]]);
  expect(stderr.match(/Suspect the driver first/g)).toHaveLength(1);
});

test('a result that differs from the last is run once more, and its cell is flaky', async () => {
  const dir = scratch();
  const args = ['run', '--client', 'typescript-sdk-v1', ...PLAIN_CALL];
  const [{ digest: _digest, ...first }] = jsonLines((await lab(dir, ...args)).stdout);
  expect(jsonLines((await lab(dir, ...args)).stdout)).toHaveLength(1);
  const other = withDigest({ ...first, id: 'other', status: 'partial', startedAt: new Date().toISOString() });
  writeFileSync(join(dir, 'results', 'typescript-sdk-v1', 'other.jsonl'), `${JSON.stringify(other)}\n`);
  expect(jsonLines((await lab(dir, ...args)).stdout)).toHaveLength(2);
  expect(jsonLines((await lab(dir, 'matrix', '--json')).stdout)).toMatchObject([{ status: 'supported', flaky: true }]);
});

test('a missing toolchain skips that client with one line on how to get it', async () => {
  const { status, stdout, stderr } = await start(scratch(), ['run', '--client', 'typescript-sdk-v1', ...PLAIN_CALL], {
    PATH: scratch(),
    MCP_LAB_CACHE: scratch(),
  }).done;
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(/is skipped: it needs npm\. .*nodejs\.org\n/);
});

test('client new writes a driver that loads, and never replaces one', async () => {
  const dir = scratch();
  expect((await lab(dir, 'client', 'new', 'mine')).status).toBe(0);
  expect(readYamlFile(join(dir, 'clients', 'mine', 'driver.yaml'), driverSchema, templateProblems).name).toBe('mine');
  expect((await lab(dir, 'client', 'new', 'mine')).status).toBe(2);
});

test("a placeholder keeps its value's type, and one with no value takes its key with it", () => {
  const template = {
    command: ['{{command}}', '{{args}}'],
    env: '{{env}}',
    timeout: '{{callTimeoutMs}}',
    line: 'run {{args}}',
  };
  expect(render(template, { command: 'node', args: ['{{env}}', 'b'], callTimeoutMs: 5 })).toEqual({
    command: ['node', '{{env}}', 'b'],
    timeout: 5,
    line: 'run {{env}} b',
  });
});
