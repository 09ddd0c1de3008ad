// Measures the lab against the same work without it, as ratios in one run. docs/performance.md has the method.
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Argument, Command, Option } from 'commander';
import { installation } from '../../lab/drivers/installation.ts';
import { defaults, loadClient } from '../../lab/drivers/load.ts';
import { networkSeal } from '../../lab/system/seal.ts';
import { Workspace } from '../../lab/system/workspace.ts';
import { agent } from './agent.ts';
import { conformance, installSuite, SDKS } from './conformance.ts';
import { jobs } from './jobs.ts';
import { manyCells, rejudging, yearOfSweeps } from './record.ts';
import { roundTrips } from './round-trips.ts';
import { scale, twoYears } from './scale.ts';
import { soak } from './soak.ts';
import { start } from './start.ts';
import { installSweep, sweep } from './sweep.ts';

interface Benchmark {
  run(workspace: Workspace): Promise<void>;
  /** Runs while there is still a network. */
  install?(): Promise<unknown>;
}

function installClients(ids: string[]): Promise<unknown> {
  return Promise.all(ids.map((id) => loadClient(id)).map((each) => installation(each, each.driver.install.version)));
}

const BENCHMARKS: Record<string, Benchmark> = {
  start: { run: start },
  agent: { run: agent, install: () => installClients(['claude-code']) },
  conformance: { run: conformance, install: () => Promise.all([installClients(SDKS), installSuite()]) },
  'round-trips': { run: roundTrips },
  jobs: { run: jobs, install: () => installClients(defaults().clients) },
  scale: { run: scale },
  'two-years': { run: twoYears },
  rejudge: { run: rejudging },
  'many-cells': { run: manyCells },
  'one-year': { run: yearOfSweeps },
  soak: { run: soak },
  sweep: { run: sweep, install: installSweep },
};

const command = new Command('npm run bench --')
  .addArgument(new Argument('[name...]', 'the benchmarks to run; by default all').choices(Object.keys(BENCHMARKS)))
  .addOption(new Option('--sealed').hideHelp())
  .parse();
const chosen = Object.entries(BENCHMARKS).filter(([name]) => command.args.length === 0 || command.args.includes(name));

for (const [, { install }] of chosen) await install?.();
const seal = networkSeal();
if ('prefix' in seal && !command.opts().sealed) {
  const [file = '', ...args] = [...seal.prefix, process.execPath, fileURLToPath(import.meta.url), '--sealed'];
  process.exitCode = spawnSync(file, [...args, ...command.args], { stdio: 'inherit' }).status ?? 3;
} else {
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
  for (const [, { run }] of chosen) {
    const workspace = new Workspace();
    await run(workspace).finally(() => workspace.close());
  }
}
