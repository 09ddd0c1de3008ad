// A made-up history in a temporary folder: the published results, as if each client had kept on releasing.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { defaults } from '../../lab/drivers/load.ts';
import { PublishedRecord } from '../../lab/publish/record.ts';
import { directionOf } from '../../lab/store/changes.ts';
import { DEFINITIONS, runFile, SCREENSHOTS } from '../../lab/store/layout.ts';
import { type Result, withDigest } from '../../lab/store/result.ts';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';
import { groupBy } from '../../lab/util/collections.ts';

const DAY_MS = 86_400_000;

/** Each client's results in its newest release. */
export function templates(results: string): Result[][] {
  const record = new PublishedRecord({ results });
  const cells = record.ledger.entries.filter(({ isCell }) => isCell);
  const newest = [...groupBy(cells, ({ shape }) => shape.summary.client.id).values()].map(
    (own) => [...groupBy(own, ({ version }) => version).values()].sort((a, b) => b.length - a.length)[0] ?? [],
  );
  return newest.map((entries) => entries.map((entry) => record.resultOf(entry)));
}

/** A client's results with one of them changed: it has the recording, and so the verdict, of a client that differs. */
function withChange(own: Result[], all: Result[], turn: number): Result[] {
  const setting = ({ case: id, transport, surface, model }: Result): string =>
    `${id} ${transport} ${surface} ${model.mode}`;
  const others = groupBy(all, setting);
  const swaps = own.flatMap((result, at) => {
    const other = others.get(setting(result))?.find((each) => directionOf(result, each));
    const { client, profile, model, loginHash } = result;
    return other ? { at, result: { ...other, client, profile, model, loginHash } } : [];
  });
  const swap = swaps[turn % swaps.length];
  return swap ? own.with(swap.at, swap.result) : own;
}

/**
 * Writes the scheduled runs, until there are this many results or days: the core cases on six days of a week, and every
 * case on the seventh. Every client has a new release every day, which is the worst that the schedule can meet, and
 * a regression or a fix every week. Gives the number of results.
 */
export function writeHistory(
  folder: string,
  { results = Infinity, days = Infinity },
  from = join(PACKAGE_ROOT, 'results'),
): number {
  for (const name of [DEFINITIONS, SCREENSHOTS]) cpSync(join(from, name), join(folder, name), { recursive: true });
  const [clients, core] = [templates(from), defaults().cases];
  let count = 0;
  for (let day = 0; day < days && count < results; day++) {
    const start = Date.UTC(2027, 0, 3) + day * DAY_MS;
    const run = `${new Date(start).toISOString().replace(/[-:]|\.\d+/g, '')}-madeup`;
    for (const own of clients) {
      const chosen = (day % 14 === 7 ? withChange(own, clients.flat(), day) : own)
        .filter((each) => day % 7 === 0 || (core.includes(each.case) && each.profile === 'default'))
        .slice(0, results - count);
      const lines = chosen.map(({ digest: _, ...result }, index) => {
        const id = (count++ * 2654435761 + 36 ** 9).toString(36).padStart(12, '0');
        const client = { ...result.client, version: `100.${day}.0` };
        return `${JSON.stringify(withDigest({ ...result, id, run, client, startedAt: new Date(start + index * 1000).toISOString() }))}\n`;
      });
      const file = runFile(folder, own[0]?.client.id ?? '', run);
      mkdirSync(dirname(file), { recursive: true });
      if (lines.length > 0) writeFileSync(file, lines.join(''));
    }
  }
  return count;
}
