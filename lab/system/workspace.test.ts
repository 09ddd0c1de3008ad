import { spawn } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { isRunning } from './processes.ts';
import { Workspace } from './workspace.ts';

test("the scratch folder goes, though a test's folder is being removed just then", async () => {
  const workspace = new Workspace();
  const { dir } = workspace.sandbox();
  for (let index = 0; index < 1000; index++) mkdirSync(join(dir, String(index), 'inner'), { recursive: true });
  // By now the watchdog has started.
  await sleep(300);
  await Promise.all([rm(dir, { recursive: true, force: true }), workspace.close()]);
  expect(existsSync(workspace.root)).toBe(false);
});

test.skipIf(process.platform !== 'linux')(
  'a process is ended, though it is changing its program just then',
  async () => {
    const workspace = new Workspace();
    const { cwd, env } = workspace.sandbox();
    const again = 'exec sh -c "$0" "$0"';
    const children = Array.from({ length: 40 }, () =>
      spawn('nice', ['sh', '-c', again, again], { cwd, env, stdio: 'ignore' }),
    );
    try {
      await workspace.close();
      await expect.poll(() => children.filter(({ pid }) => isRunning(pid)).length, { timeout: 10_000 }).toBe(0);
    } finally {
      for (const child of children) child.kill('SIGKILL');
    }
  },
);
