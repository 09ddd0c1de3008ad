import { join } from 'node:path';
import { defaults } from '../../lab/drivers/load.ts';
import { run } from '../../lab/runner/run.ts';
import { cellKey } from '../../lab/store/cells.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { compare, conclude, timed } from './compare.ts';

export async function jobs(workspace: Workspace): Promise<void> {
  const { clients } = defaults();
  const verdicts = new Map<string, Set<string>>();
  const counts = new Set<number>();
  const catalogue = (count: number): Promise<number> =>
    timed(async () => {
      const { results } = await run({ clients, jobs: count, results: join(workspace.sandbox().dir, 'results') });
      counts.add(new Set(results.filter(({ status }) => status !== 'test-failed').map(cellKey)).size);
      for (const each of results) {
        const verdict = `${each.status} ${JSON.stringify(each.measurement ?? null)}`;
        verdicts.set(cellKey(each), (verdicts.get(cellKey(each)) ?? new Set<string>()).add(verdict));
      }
    });
  await compare({
    name: `The catalogue on ${clients.join(', ')} with --jobs 2, against --jobs 1`,
    target: { speed: 1.6 },
    rounds: 3,
    warmUp: 0,
    lab: () => catalogue(2),
    bare: () => catalogue(1),
  });
  const differing = [...verdicts].filter(([, seen]) => seen.size > 1);
  for (const [cell, seen] of differing) console.log(`  ${cell}: ${[...seen].join(', ')}`);
  const [judged = 0] = counts;
  conclude(
    `The same verdict each time in all ${verdicts.size} cells, of which ${judged} were judged`,
    judged > 0 && counts.size === 1 && differing.length === 0,
  );
}
