import { existsSync, mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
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
