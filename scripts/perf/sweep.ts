// A seeded sample of the published cells, run by the released commit and by this checkout.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { defaults } from '../../lab/drivers/load.ts';
import { compileCacheDir } from '../../lab/harness/warm.ts';
import type { OnEvent } from '../../lab/runner/events.ts';
import type { PlannedTest } from '../../lab/runner/plan.ts';
import type { Cell } from '../../lab/store/cells.ts';
import { type Head, runName } from '../../lab/store/result.ts';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';
import { networkSeal } from '../../lab/system/seal.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { unique } from '../../lab/util/collections.ts';
import { checkCount } from '../../lab/util/numbers.ts';
import { compareText } from '../../lab/util/text.ts';
import { conclude, timed } from './compare.ts';
import { builtReference, REFERENCE_COMMIT } from './reference.ts';
import { sampleOfCells } from './sweep-sample.ts';

const TARGET = 0.5;

const {
  MCP_LAB_SWEEP_SIZE = '200',
  MCP_LAB_SWEEP_SEED = '1',
  MCP_LAB_SWEEP_CLIENTS,
  MCP_LAB_SWEEP_ALONE,
} = process.env;

/** The parts of a checkout that are used here. The released commit has the same ones, in another folder. */
type Checkout = typeof import('../../lab/runner/prepare.ts') &
  typeof import('../../lab/runner/execute.ts') &
  typeof import('../../lab/runner/options.ts') &
  typeof import('../../lab/drivers/load.ts') &
  typeof import('../../lab/drivers/installation.ts');

/** The status of each cell, by the cell's label. */
type Verdicts = Map<string, string>;

async function checkoutAt(root: string, runner: 'run' | 'runner'): Promise<Checkout> {
  const names = [`${runner}/prepare`, `${runner}/execute`, `${runner}/options`, 'drivers/load', 'drivers/installation'];
  const urls = names.map((name) => pathToFileURL(join(root, 'dist', 'lab', `${name}.js`)).href);
  return Object.assign({}, ...(await Promise.all(urls.map((url) => import(url)))));
}

async function checkouts(): Promise<{ current: Checkout; reference?: Checkout }> {
  const current = await checkoutAt(PACKAGE_ROOT, 'runner');
  return MCP_LAB_SWEEP_ALONE ? { current } : { current, reference: await checkoutAt(await builtReference(), 'run') };
}

function chosenCells(): Cell[] {
  const size = Number(MCP_LAB_SWEEP_SIZE);
  checkCount('MCP_LAB_SWEEP_SIZE', size);
  const cells = sampleOfCells({ size, seed: MCP_LAB_SWEEP_SEED, clients: MCP_LAB_SWEEP_CLIENTS?.split(',') });
  assert(cells.length > 0, `MCP_LAB_SWEEP_CLIENTS: no cell is published for "${MCP_LAB_SWEEP_CLIENTS}".`);
  return cells;
}

function labelOf(cell: Pick<Head, 'client' | 'profile' | 'case' | 'transport'>): string {
  return `${cell.client.id} (${cell.profile}) ${cell.case} on ${cell.transport}`;
}

/** Each checkout plans with its own drivers and cases, and the sample is picked from that plan. */
async function testsFor(checkout: Checkout, cells: Cell[], results: string): Promise<PlannedTest[]> {
  const cases = checkout.chosenCases({ all: true });
  const onEvent: OnEvent = (event) => {
    if (event.type === 'install-failed' || event.type === 'skipped') console.log(`  ${event.client}: ${event.reason}`);
  };
  const plan: PlannedTest[] = [];
  for (const profile of unique(cells.map((cell) => cell.profile))) {
    const clients = unique(cells.filter((cell) => cell.profile === profile).map(({ client }) => client.id));
    const options = { clients, profiles: [profile], all: true, slow: true, results };
    plan.push(...(await checkout.prepare(cases, options, onEvent, new AbortController().signal)));
  }
  // A sweep goes client by client.
  const inOrder = cells.toSorted((a, b) => compareText(labelOf(a), labelOf(b)));
  return inOrder.flatMap((cell) => {
    const test = plan.find(
      ({ subject, case: { id } }) =>
        subject.identity.id === cell.client.id && subject.profile === cell.profile && id === cell.case,
    );
    return test ? [{ ...test, transport: cell.transport }] : [];
  });
}

async function runSample(
  name: string,
  checkout: Checkout,
  cells: Cell[],
  workspace: Workspace,
): Promise<{ ms: number; verdicts: Verdicts }> {
  const results = join(workspace.sandbox().dir, 'results');
  const tests = await testsFor(checkout, cells, results);
  const { baseline } = defaults();
  const jobs = Math.min(availableParallelism(), 8);
  // The released commit calls the smoke case "baseline".
  const config = { results, run: runName(), jobs, sealed: 'prefix' in networkSeal(), smokeCase: baseline, baseline };
  const verdicts: Verdicts = new Map();
  const onEvent: OnEvent = (event) => {
    if (event.type === 'result') verdicts.set(labelOf(event.result), event.result.status);
  };
  rmSync(compileCacheDir(), { recursive: true, force: true });
  const ms = await timed(() => checkout.execute(tests, config, onEvent, new AbortController().signal));
  console.log(`  ${name}: ${verdicts.size} results in ${Math.round(ms / 1000)} s, with ${jobs} jobs`);
  return { ms, verdicts };
}

function compareVerdicts(cells: Cell[], here: Verdicts, otherName: string, other: Verdicts): void {
  const differing = cells.map(labelOf).filter((label) => !here.has(label) || here.get(label) !== other.get(label));
  for (const label of differing)
    console.log(
      `  ${label}: ${here.get(label) ?? 'no result'} here, ${other.get(label) ?? 'no result'} in ${otherName}`,
    );
  conclude(
    `The same verdict as ${otherName} in ${cells.length - differing.length} of ${cells.length} cells`,
    differing.length === 0,
  );
}

export async function installSweep(): Promise<void> {
  const ids = unique(chosenCells().map(({ client }) => client.id));
  for (const checkout of Object.values(await checkouts())) {
    for (const client of ids.map((id) => checkout.loadClient(id)))
      await checkout.installation(client, client.driver.install.version);
  }
}

export async function sweep(workspace: Workspace): Promise<void> {
  const cells = chosenCells();
  const { current, reference } = await checkouts();
  const clients = unique(cells.map(({ client }) => client.id));
  console.log(`A sample of the sweep: ${cells.length} cells of ${clients.length} clients, seed ${MCP_LAB_SWEEP_SEED}`);

  console.log("  The compile cache is emptied, so this checkout's time includes its one-off warm-up.");
  const here = await runSample('This checkout', current, cells, workspace);
  compareVerdicts(cells, here.verdicts, 'matrix.json', new Map(cells.map((cell) => [labelOf(cell), cell.status])));
  if (!reference) return;

  const there = await runSample(REFERENCE_COMMIT, reference, cells, workspace);
  compareVerdicts(cells, here.verdicts, REFERENCE_COMMIT, there.verdicts);
  const ratio = here.ms / there.ms;
  conclude(`${ratio.toFixed(2)}× the time of ${REFERENCE_COMMIT}. At most ${TARGET}×`, ratio <= TARGET);
}
