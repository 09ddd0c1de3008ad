import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { loadClient } from '../lab/drivers/load.ts';
import { PACKAGE_ROOT } from '../lab/system/paths.ts';
import { jsonLines, lab, scratch, start } from './support/lab.ts';

const json = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

test('a run with no arguments takes the real Claude Code and both SDKs through the three cases', async () => {
  const dir = scratch();
  const { status, stdout } = await lab(dir, 'run');
  expect(status).toBe(0);
  expect(stdout).toMatch(/tools\/call +stdio +✓ supported 2026-07-28 +✓ supported 2025-11-25 +✓ supported 2026-07-28/);

  const compat = json(dir, 'compat.json');
  expect(compat.results.map(({ status }) => status)).toEqual(Array(9).fill('supported'));
  for (const { client, steps } of compat.results) {
    expect(client.version).toBe(loadClient(client.id).driver.install.version);
    expect(steps.at(-1).evidence).toBe(client.id === 'claude-code' ? 'model-request' : 'client-output');
  }
  for (const name of ['compat', 'matrix']) {
    const ajv = addFormats(new Ajv2020());
    expect(
      ajv.validate(json(PACKAGE_ROOT, 'schemas', `${name}.schema.json`), json(dir, `${name}.json`)),
      ajv.errorsText(),
    ).toBe(true);
  }
  for (const leak of [dir, `${homedir()}/`, 'You are ', 'dummy-', '/mcp-lab-'])
    expect(JSON.stringify(compat)).not.toContain(leak);

  expect((await lab(dir, 'verify')).status).toBe(0);
  expect(await lab(dir, 'run', '--missing', '--json')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('Nothing to run'),
  });
});

test('a failed install says why, stores nothing, and lets the others go on', async () => {
  const args = [
    'run',
    '--client',
    'typescript-sdk-v1@0.0.0-none',
    '--client',
    'typescript-sdk-v2',
    '--case',
    'tools/call',
    '--transport',
    'stdio',
    '--json',
  ];
  const { status, stdout, stderr } = await start(scratch(), args, { npm_config_offline: 'true' }).done;
  expect(status).toBe(3);
  expect(stderr).toMatch(/typescript-sdk-v1@0.0.0-none could not be installed.*npm install failed: code E/);
  expect(jsonLines(stdout).map(({ client }) => client.id)).toEqual(['typescript-sdk-v2']);
});

test('the real Claude Code and an SDK sign in, and nothing that was issued to them is stored', async () => {
  const clients = ['--client', 'claude-code', '--client', 'typescript-sdk-v2'];
  const dir = scratch();
  // Only a client that has met the 401 can know this case's scope.
  const { status } = await lab(dir, 'run', ...clients, '--case', 'auth/scope-from-challenge');
  expect(status).toBe(0);

  const { results } = json(dir, 'compat.json');
  // Each client also runs the plain sign-in, which the case requires.
  expect(results.map(({ status }) => status)).toEqual(Array(4).fill('supported'));
  expect(JSON.stringify(results)).toMatch(/Bearer <token \w{6}>/);
  expect(JSON.stringify(results)).not.toMatch(/lab(code|refresh|secret)[0-9a-f]{8}|eyJ[\w-]+\.eyJ/);
});
