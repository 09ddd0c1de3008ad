import assert from 'node:assert/strict';
import { join } from 'node:path';
import { loadCases } from '../../lab/cases/load.ts';
import { defaults, loadClient } from '../../lab/drivers/load.ts';
import type { Planned } from '../../lab/run/plan.ts';
import { installedSubject } from '../../lab/run/subject.ts';
import { runTest } from '../../lab/run/test.ts';
import type { Workspace } from '../../lab/run/workspace.ts';
import { timed } from './compare.ts';

/** The plain tool call on the pinned version of a client, which is installed first if need be. */
export async function toolCall(id: string, transport: Planned['transport'], workspace: Workspace): Promise<Planned> {
  const client = loadClient(id);
  const subject = await installedSubject(
    client,
    client.driver.install.version,
    workspace,
    new AbortController().signal,
  );
  const [plain] = loadCases({ patterns: [defaults().baseline] });
  assert(plain);
  return { subject, case: plain, transport, timeoutMs: 60_000 };
}

/** Times one more test of a run that is under way: set up, recorded, judged and flushed to disk. */
export function inBatch(planned: Planned, workspace: Workspace): () => Promise<number> {
  const conditions = { results: join(workspace.sandbox().dir, 'results'), run: 'bench', jobs: 1, sealed: true };
  return () =>
    timed(async () => {
      const result = await runTest(planned, conditions, workspace, new AbortController().signal);
      assert.equal(typeof result === 'object' && result.status, 'supported');
    });
}
