import spawn from 'cross-spawn';
import { originOf } from '../drivers/cache.ts';
import { versionsInCache } from '../drivers/installation.ts';
import { type Client, loadClients, surfacesOf } from '../drivers/load.ts';
import { SURFACES } from '../harness/surfaces/index.ts';
import { DEFAULT_RESULTS } from '../store/layout.ts';
import { loadSqlite } from '../store/sqlite.ts';
import { cacheDir } from '../system/folders.ts';
import { obstacleIn } from '../system/outputs.ts';
import { networkSeal } from '../system/seal.ts';
import { messageOf } from '../util/errors.ts';
import { compareVersions } from '../util/versions.ts';

const OLDEST_NODE = '20.12.0';

export interface Diagnosis {
  name: string;
  /** `absent` is something that the lab can do without, or will fetch itself. */
  state: 'ok' | 'absent' | 'broken';
  detail: string;
}

function attempt(name: string, look: () => string): Diagnosis {
  try {
    return { name, state: 'ok', detail: look() };
  } catch (error) {
    return { name, state: 'broken', detail: messageOf(error) };
  }
}

function writable(folder: string, remedy: string): string {
  const obstacle = obstacleIn(folder);
  if (obstacle) throw new Error(`${folder} cannot be written: ${obstacle}. ${remedy}`);
  return folder;
}

function npmVersion(): string {
  const { status, stdout } = spawn.sync('npm', ['--version', '--logs-max=0', '--cache', `${cacheDir()}/npm`], {
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error('Not on PATH. It installs the clients, and comes with Node: https://nodejs.org');
  return stdout.trim();
}

function diagnoseClient(client: Client): Diagnosis {
  const {
    id: name,
    driver: { install },
  } = client;
  const [need] = surfacesOf(client.driver).flatMap((surface) => SURFACES[surface].lacking?.() ?? []);
  if (need) return { name, state: 'absent', detail: `It needs ${need}` };
  const versions = versionsInCache(client);
  if (versions.includes(install.version)) return { name, state: 'ok', detail: versions.join(', ') };
  const { program, remedy } = originOf(install).installer.toolchain;
  const lacking = program !== 'npm' && spawn.sync(program, ['--help']).error;
  const how = lacking ? `it needs ${program}. ${remedy}` : `"mcp-lab run --client ${name}" installs it.`;
  const others = versions.length > 0 ? ` Installed: ${versions.join(', ')}.` : '';
  return { name, state: 'absent', detail: `${install.version} is not installed; ${how}${others}` };
}

/** What is installed, and what is missing and how to get it. */
export function diagnose(results: string = DEFAULT_RESULTS): Diagnosis[] {
  const seal = networkSeal();
  return [
    attempt('node', () => {
      if (compareVersions(process.versions.node, OLDEST_NODE) < 0)
        throw new Error(`The lab needs ${OLDEST_NODE} or later: https://nodejs.org`);
      return process.versions.node;
    }),
    attempt('npm', npmVersion),
    attempt('index', () => {
      loadSqlite();
      return 'better-sqlite3 loads';
    }),
    attempt('cache', () => writable(cacheDir(), 'Set MCP_LAB_CACHE to another folder.')),
    attempt('results', () => writable(results, 'Name another folder with --results.')),
    'prefix' in seal
      ? { name: 'network seal', state: 'ok', detail: 'clients run with loopback alone' }
      : { name: 'network seal', state: 'absent', detail: `Tests run unsealed: ${seal.unavailable}.` },
    ...loadClients().map(diagnoseClient),
  ];
}
