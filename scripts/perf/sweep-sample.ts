// Which published cells the sweep benchmark runs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCases } from '../../lab/catalogue/load.ts';
import { defaults, loadClients } from '../../lab/drivers/load.ts';
import { type Cell, cellKey } from '../../lab/store/cells.ts';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';
import { digestOf } from '../../lab/util/digest.ts';
import { compareText } from '../../lab/util/text.ts';

export interface SampleOptions {
  size: number;
  seed: string;
  /** By default all of them. */
  clients?: string[] | undefined;
}

function publishedCells(clients: string[] | undefined): Cell[] {
  const { cells }: { cells: Cell[] } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'matrix.json'), 'utf8'));
  const chosen = loadClients().filter(({ id }) => clients?.includes(id) ?? true);
  const pinned = new Map(chosen.map(({ id, driver }) => [id, driver.install.version]));
  return cells.filter(
    ({ client, model, operator }) => client.version === pinned.get(client.id) && model.mode !== 'live' && !operator,
  );
}

/** A crash is held against a client only where the same run saw it pass the smoke case. */
function smokeCellsFor(sample: Cell[], all: Cell[]): Cell[] {
  const { baseline } = defaults();
  const failing = sample.filter(({ status }) => status !== 'supported');
  const needed = new Set(failing.map((cell) => cellKey({ ...cell, case: baseline })));
  return all.filter((cell) => needed.has(cellKey(cell)));
}

/** `size` cells drawn uniformly, and then one of any client that was missed, a slow one and the smoke cells needed. */
export function sampleOfCells({ size, seed, clients }: SampleOptions): Cell[] {
  const shuffled = publishedCells(clients)
    .map((cell) => ({ cell, lot: digestOf([seed, cellKey(cell)]) }))
    .sort((a, b) => compareText(a.lot, b.lot))
    .map(({ cell }) => cell);
  const sample = shuffled.slice(0, size);
  for (const cell of shuffled) if (!sample.some(({ client }) => client.id === cell.client.id)) sample.push(cell);

  const slowCases = loadCases().filter(({ tags }) => tags.includes('slow'));
  const isSlow = (cell: Cell): boolean => slowCases.some(({ id }) => id === cell.case);
  // A few clients are sampled to check their verdicts quickly, so no wait of minutes is added for them.
  if (!clients && !sample.some(isSlow)) sample.push(...shuffled.filter(isSlow).slice(0, 1));
  return [...new Set([...sample, ...smokeCellsFor(sample, shuffled)])];
}
