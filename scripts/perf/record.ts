// What it costs to keep the record: judging it again, exporting many cells, and storing a year of sweeps.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUDGET_BYTES } from '../../lab/publish/budget.ts';
import { DEFINITIONS, runFile, SCREENSHOTS } from '../../lab/store/layout.ts';
import { type Result, withDigest } from '../../lab/store/result.ts';
import { readScreenshot, storeScreenshot } from '../../lab/store/screenshots.ts';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { randomId } from '../../lab/util/ids.ts';
import { thousands } from '../../lab/util/text.ts';
import { LAB, runCommand } from './command.ts';
import { compare, conclude, megabytes } from './compare.ts';
import { templates } from './history.ts';
import { bytesUnder } from './site-reach.ts';

const PUBLISHED = join(PACKAGE_ROOT, 'results');
const CELLS = 15_000;
const WEEKS = 52;
const YEAR_BYTES = 600_000_000;
const WEEK_MS = 7 * 86_400_000;

async function lab(cwd: string, ...args: string[]): Promise<{ ms: number; stdout: string }> {
  return runCommand([process.execPath, LAB, ...args], { cwd });
}

/** Writes one client's run. Each result is a copy of a published one, with an id and a screenshot of its own. */
function writeRun(folder: string, results: Result[], client: Partial<Result['client']>, week: number): void {
  const start = Date.UTC(2027, 0, 3) + week * WEEK_MS;
  const run = `week-${week}`;
  const copies = results.map(({ digest: _, ...result }, index) => {
    const image = result.screenshot && readScreenshot(PUBLISHED, result.screenshot);
    return withDigest({
      ...result,
      id: randomId(),
      run,
      startedAt: new Date(start + index * 1000).toISOString(),
      client: { ...result.client, ...client },
      // A real screenshot shows its test's nonce, so no two are the same.
      screenshot: image ? storeScreenshot(folder, Buffer.concat([image, Buffer.from(randomId())])) : undefined,
    });
  });
  const file = runFile(folder, copies[0]?.client.id ?? '', run);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, copies.map((copy) => `${JSON.stringify(copy)}\n`).join(''));
}

function emptyRecord(workspace: Workspace): { cwd: string; folder: string } {
  const { cwd } = workspace.sandbox();
  const folder = join(cwd, 'results');
  cpSync(join(PUBLISHED, DEFINITIONS), join(folder, DEFINITIONS), { recursive: true });
  return { cwd, folder };
}

export async function rejudging(workspace: Workspace): Promise<void> {
  const { cwd } = workspace.sandbox();
  cpSync(PUBLISHED, join(cwd, 'results'), { recursive: true });
  await lab(cwd, 'rejudge');
  const before = bytesUnder(join(cwd, 'results'));
  await compare({
    name: 'rejudge of the published record, against verify',
    target: { cost: 1.2 },
    rounds: 7,
    warmUp: 1,
    lab: async () => (await lab(cwd, 'rejudge')).ms,
    bare: async () => (await lab(cwd, 'verify')).ms,
  });
  conclude('A second run appends nothing', bytesUnder(join(cwd, 'results')) === before);
}

export async function manyCells(workspace: Workspace): Promise<void> {
  const { cwd, folder } = emptyRecord(workspace);
  const clients = templates(PUBLISHED);
  for (let count = 0, copy = 0; count < CELLS; copy++) {
    const results = (clients[copy % clients.length] ?? []).slice(0, CELLS - count);
    writeRun(folder, results, { id: `client-${copy}` }, 0);
    count += results.length;
  }
  console.log(
    `${thousands(CELLS)} current cells, in ${megabytes(bytesUnder(folder) - bytesUnder(join(folder, SCREENSHOTS)))}`,
  );
  await lab(cwd, 'export');
  const file = join(cwd, 'compat.json');
  const { results } = JSON.parse(readFileSync(file, 'utf8')) as { results: { abridged?: { kept: string } }[] };
  const count = (kept: string | undefined): string =>
    thousands(results.filter(({ abridged }) => abridged?.kept === kept).length);
  const { size } = statSync(file);
  conclude(`compat.json has ${thousands(size)} bytes. Under ${megabytes(BUDGET_BYTES)}`, size < BUDGET_BYTES);
  conclude(
    `${count(undefined)} are whole, ${count('cited')} have their cited events and ${count('none')} have none. All are there`,
    results.length === CELLS,
  );
}

export async function yearOfSweeps(workspace: Workspace): Promise<void> {
  const { cwd, folder } = emptyRecord(workspace);
  const clients = templates(PUBLISHED);
  for (let week = 0; week < WEEKS; week++)
    for (const results of clients) writeRun(folder, results, { version: `100.${week}.0` }, week);
  const count = WEEKS * clients.flat().length;
  console.log(`A year of weekly sweeps: ${thousands(count)} results, ${megabytes(bytesUnder(folder))} before packing`);
  await lab(cwd, 'pack');
  const [bytes, images] = [bytesUnder(folder), bytesUnder(join(folder, SCREENSHOTS))];
  conclude(
    `results/ has ${megabytes(bytes)}, of which ${megabytes(images)} are screenshots. Under ${megabytes(YEAR_BYTES)}`,
    bytes < YEAR_BYTES,
  );
  const verified = JSON.parse((await lab(cwd, 'verify', '--json')).stdout);
  assert.deepEqual([verified.results, verified.damage], [count, []]);
}
