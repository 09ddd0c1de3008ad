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
import { firstRun } from './first-run.ts';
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
  /** It needs the network while it runs, so it runs outside the seal. */
  unsealed?: boolean;
}

function installClients(ids: string[]): Promise<unknown> {
  return Promise.all(ids.map((id) => loadClient(id)).map((each) => installation(each, each.driver.install.version)));
}

const BENCHMARKS: Record<string, Benchmark> = {
  start: { run: start },
  'first-run': { run: firstRun, unsealed: true },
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

async function measure(benchmarks: Benchmark[]): Promise<void> {
  for (const { run } of benchmarks) {
    const workspace = new Workspace();
    await run(workspace).finally(() => workspace.close());
  }
}

const benchmarks = chosen.map(([, benchmark]) => benchmark);
const offline = benchmarks.filter(({ unsealed }) => !unsealed);

if (command.opts().sealed) {
  await measure(offline);
} else {
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
  for (const { install } of benchmarks) await install?.();
  await measure(benchmarks.filter(({ unsealed }) => unsealed));
  const seal = networkSeal();
  if ('prefix' in seal) {
    const [file = '', ...args] = [...seal.prefix, process.execPath, fileURLToPath(import.meta.url), '--sealed'];
    const { status } = spawnSync(file, [...args, ...command.args], { stdio: 'inherit' });
    if (status !== 0) process.exitCode = status ?? 3;
  } else {
    await measure(offline);
  }
}
