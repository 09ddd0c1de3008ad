// Measures the lab against the same work without it, as ratios in one run. docs/performance.md has the method.
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { loadClient } from '../../lab/drivers/load.ts';
import { networkSeal } from '../../lab/platform.ts';
import { installedSubject } from '../../lab/run/subject.ts';
import { Workspace } from '../../lab/run/workspace.ts';
import { clientTest } from './client-test.ts';
import { compare } from './compare.ts';
import { relayStart } from './relay-start.ts';

const workspace = new Workspace();
try {
  const client = loadClient('claude-code');
  const subject = await installedSubject(
    client,
    client.driver.install.version,
    workspace,
    new AbortController().signal,
  );
  const seal = networkSeal();
  if ('prefix' in seal && !process.argv.includes('--sealed')) {
    const [file = '', ...args] = [...seal.prefix, process.execPath, fileURLToPath(import.meta.url), '--sealed'];
    process.exitCode = spawnSync(file, args, { stdio: 'inherit' }).status ?? 3;
  } else {
    console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
    await compare(relayStart(workspace));
    await compare(await clientTest(subject, workspace));
  }
} finally {
  await workspace.close();
}
