import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { scratch } from '../../test/support/lab.ts';
import { LabError } from '../util/errors.ts';
import { installServer } from './install.ts';

afterEach(() => vi.unstubAllEnvs());

/** Installs with an npm that notes how it was started, and then runs `script`. */
function installWith(script: string, signal = new AbortController().signal) {
  const dir = scratch({
    'bin/npm': `#!/bin/sh
      if [ "$1" = config ]; then echo '{"registry":"http://127.0.0.1/mirror","_auth":"hush"}'; exit; fi
      { echo "$@"; env; } > "$0.started"
      ${script}`,
    'work/keep': '',
  });
  chmodSync(join(dir, 'bin', 'npm'), 0o755);
  const PATH = join(dir, 'bin') + delimiter + process.env.PATH;
  vi.stubEnv('PATH', PATH);
  const sandbox = { dir, cwd: join(dir, 'work'), socket: '', env: { PATH, HOME: dir } };
  return {
    done: installServer({ npm: 'demo', version: '1.0.0' }, sandbox, signal),
    started: () => readFileSync(join(dir, 'bin', 'npm.started'), 'utf8'),
  };
}

describe.skipIf(process.platform === 'win32')("a server's install", () => {
  test("sees the way to the registry, and neither the user's secrets nor the lab's cache", async () => {
    vi.stubEnv('NPM_TOKEN', 'hush');
    vi.stubEnv('NO_PROXY', 'localhost');
    const { done, started } = installWith('exit 1');
    await done;
    expect(started()).toContain('--ignore-scripts=true');
    expect(started()).toContain('npm_config_registry=http://127.0.0.1/mirror');
    expect(started()).toContain('NO_PROXY=localhost');
    expect(started()).not.toMatch(/hush|--cache/);
  });

  test("is rejected for the package's fault", async () => {
    const { done } = installWith('echo "npm error code ETARGET" >&2; exit 1');
    expect(await done).toEqual({ rejected: 'npm install failed: code ETARGET' });
  });

  test("is not rejected for the network's fault", async () => {
    await expect(installWith('echo "npm error code ECONNRESET" >&2; exit 1').done).rejects.toThrow(LabError);
  });

  test('is not rejected for an interruption', async () => {
    const stop = new AbortController();
    const { done, started } = installWith('exec sleep 30', stop.signal);
    await expect.poll(started, { timeout: 10_000 }).toContain('install');
    stop.abort();
    await expect(done).rejects.toThrow(LabError);
  });
});
