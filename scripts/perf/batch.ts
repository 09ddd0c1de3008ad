import assert from 'node:assert/strict';
import { join } from 'node:path';
import { loadCases } from '../../lab/catalogue/load.ts';
import { defaults, loadClient } from '../../lab/drivers/load.ts';
import { installedClient } from '../../lab/harness/client-under-test.ts';
import type { PlannedTest } from '../../lab/runner/plan.ts';
import { runTest } from '../../lab/runner/test.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { timed } from './compare.ts';

/** The plain tool call on the pinned version of a client, which is installed first if need be. */
export async function toolCall(
  id: string,
  transport: PlannedTest['transport'],
  workspace: Workspace,
): Promise<PlannedTest> {
  const client = loadClient(id);
  const subject = await installedClient(client, client.driver.install.version, workspace, new AbortController().signal);
  const [plain] = loadCases({ patterns: [defaults().baseline] });
  assert(plain);
  return { subject, case: plain, transport, surface: 'headless', timeoutMs: 60_000 };
}

/** Times one more test of a run that is under way: set up, recorded, judged and flushed to disk. */
export function inBatch(planned: PlannedTest, workspace: Workspace): () => Promise<number> {
  const conditions = { results: join(workspace.sandbox().dir, 'results'), run: 'bench', jobs: 1, sealed: true };
  return () =>
    timed(async () => {
      const result = await runTest(planned, conditions, workspace, new AbortController().signal);
      assert.equal(typeof result === 'object' && result.status, 'supported');
    });
}
