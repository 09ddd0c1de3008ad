// The commands that read the results, on made-up histories.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { BUDGET_BYTES } from '../../lab/publish/budget.ts';
import { compiled } from '../../lab/system/paths.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { thousands } from '../../lab/util/text.ts';
import { LAB, runCommand } from './command.ts';
import { conclude, inTurns, megabytes, reportRatio } from './compare.ts';
import { writeHistory } from './history.ts';
import { bytesUnder, exportedResults, reachableResults } from './site-reach.ts';

const [FEW, MANY] = [10_000, 100_000];
const MOST_MEGABYTES = 512;
const SITE_BYTES = 1e9;
const TWO_YEARS = 731;

interface Cost {
  ms: number;
  megabytes: number;
  stdout: string;
}

/** Runs a command of the lab's in a folder that holds a history. */
async function costOf(args: string[], cwd: string): Promise<Cost> {
  const watcher = compiled('scripts', 'perf', 'peak-memory.cts');
  const { ms, stdout, stderr } = await runCommand([process.execPath, '--require', watcher, LAB, ...args], { cwd });
  return { ms, stdout, megabytes: (Number(/^peak (\d+) KiB$/m.exec(stderr)?.[1]) * 1024) / 1e6 };
}

export async function scale(workspace: Workspace): Promise<void> {
  const [few = '', many = ''] = [FEW, MANY].map((results) => {
    const { cwd } = workspace.sandbox();
    writeHistory(join(cwd, 'results'), { results });
    return cwd;
  });
  async function both(args: string[], rounds: number, warmUp: number): Promise<Record<'lab' | 'bare', Cost[]>> {
    console.log(`${args.join(' ')} on ${thousands(MANY)} results, against ${thousands(FEW)}`);
    const afresh = (cwd: string): Promise<Cost> => {
      rmSync(join(cwd, 'out'), { recursive: true, force: true });
      return costOf(args, cwd);
    };
    return inTurns({ lab: () => afresh(many), bare: () => afresh(few) }, rounds, warmUp);
  }
  const column = (costs: Cost[], name: 'ms' | 'megabytes'): number[] => costs.map((cost) => cost[name]);

  for (const args of [['export', '--out', 'out/compat.json'], ['verify'], ['site', '--out', 'out']]) {
    const { lab, bare } = await both(args, 3, 0);
    for (const { stdout } of lab) assert.match(stdout, /100,000 results|\d\d,\d{3} pages/);
    reportRatio(column(lab, 'ms'), column(bare, 'ms'), { cost: 11 }, 'ms');
    reportRatio(column(lab, 'megabytes'), column(bare, 'megabytes'), { cost: 1.5 }, 'MB');
    conclude(`Under ${MOST_MEGABYTES} MB in every round`, Math.max(...column(lab, 'megabytes')) < MOST_MEGABYTES);
  }
  for (const args of [['matrix'], ['history', 'claude-code'], ['history', 'claude-code', 'tools/call']]) {
    const { lab, bare } = await both(args, 12, 1);
    for (const { stdout } of [...lab, ...bare]) assert.match(stdout, /supported/);
    reportRatio(column(lab, 'ms'), column(bare, 'ms'), { cost: 2 }, 'ms');
  }
}

export async function twoYears(workspace: Workspace): Promise<void> {
  const { cwd } = workspace.sandbox();
  const count = writeHistory(join(cwd, 'results'), { days: TWO_YEARS });
  console.log(
    `Two years of the scheduled runs: ${thousands(count)} results, ${megabytes(bytesUnder(join(cwd, 'results')))}`,
  );
  for (const command of ['export', 'site']) {
    const cost = await costOf([command], cwd);
    console.log(`  ${command} took ${Math.round(cost.ms / 1000)} s and ${Math.round(cost.megabytes)} MB.`);
  }
  const { size } = statSync(join(cwd, 'compat.json'));
  conclude(`compat.json has ${megabytes(size)}. At most ${megabytes(BUDGET_BYTES)}`, size <= BUDGET_BYTES);
  const { different, lines } = exportedResults(cwd);
  conclude(`With its archives it holds ${thousands(lines)} results. Each once`, different === count && lines === count);
  const changes = readFileSync(join(cwd, 'site', 'changes.atom'), 'utf8');
  assert.match(changes, /regression/);
  const site = join(cwd, 'site');
  const [bytes, reached] = [bytesUnder(site), reachableResults(site).size];
  conclude(`The site has ${megabytes(bytes)}. Under ${megabytes(SITE_BYTES)}`, bytes < SITE_BYTES);
  conclude(`Its links lead to ${thousands(reached)} results. To all`, reached === count);
}
