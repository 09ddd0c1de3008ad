import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../test/support/lab.ts';
import { openBrowser } from './open-browser.ts';
import { findProgram } from './programs.ts';

const posix = test.skipIf(process.platform === 'win32');

posix("a program is looked for from the server's own folder, and has to be executable", () => {
  const dir = scratch({ 'bin/server': '', 'bin/notes': '' });
  const server = join(dir, 'bin', 'server');
  chmodSync(server, 0o755);
  expect(findProgram('server', 'bin', dir)).toBe(server);
  expect(findProgram('./bin/server', '', dir)).toBe(server);
  expect(findProgram('./bin/server', '')).toBeUndefined();
  expect(findProgram('notes', 'bin', dir)).toBeUndefined();
  expect(findProgram('bin', '.', dir)).toBeUndefined();
});

posix('the program in BROWSER is given the address as one word', async () => {
  const dir = scratch({ browser: '#!/bin/sh\nprintf %s "$1" > "$0.opened"\n' });
  chmodSync(join(dir, 'browser'), 0o755);
  vi.stubEnv('BROWSER', join(dir, 'browser'));
  onTestFinished(() => void vi.unstubAllEnvs());
  openBrowser('http://127.0.0.1/?a=1&b=$c');
  const opened = () => readFileSync(join(dir, 'browser.opened'), 'utf8');
  await expect.poll(opened, { timeout: 10_000 }).toBe('http://127.0.0.1/?a=1&b=$c');
});
