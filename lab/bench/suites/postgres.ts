// A PostgreSQL of the lab's own, in a temporary folder.
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServerProcess } from '../../connect/process.ts';
import { scratchParent } from '../../system/folders.ts';
import { findProgram } from '../../system/programs.ts';
import type { Workspace } from '../../system/workspace.ts';
import { LabError, messageOf } from '../../util/errors.ts';
import { randomSecret } from '../../util/ids.ts';

const DEBIAN = '/usr/lib/postgresql';
const START_MS = 30_000;

const POSTGRES_REMEDY = 'Install it, for example as "postgresql" from Debian or conda-forge, and have initdb on PATH.';

/** The folder of PostgreSQL's programs. Debian keeps them off PATH. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const initdb = findProgram('initdb') ?? versions.map((each) => join(DEBIAN, each, 'bin', 'initdb')).find(existsSync);
  return initdb && dirname(initdb);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** PostgreSQL will not run as root. */
async function unprivileged(): Promise<{ uid: number; gid: number } | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const { execa } = await import('execa');
  const id = async (flag: string): Promise<number> => Number((await execa('id', [flag, 'nobody'])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}

export async function startPostgres(workspace: Workspace): Promise<{ url: string; stop(): Promise<void> }> {
  const programs = findPostgres();
  if (!programs) throw new LabError(`The database suite needs PostgreSQL. ${POSTGRES_REMEDY}`);
  // Not in the workspace, which no other user may enter.
  const folder = mkdtempSync(join(scratchParent(), 'mcp-lab-pg-'));
  workspace.guardFolder(folder);
  const [data, passwordFile, password] = [join(folder, 'data'), join(folder, 'password'), randomSecret()];
  let server: ServerProcess | undefined;
  const stop = async (): Promise<void> => {
    await server?.stop(0);
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    const user = await unprivileged();
    writeFileSync(passwordFile, password);
    if (user) for (const path of [folder, passwordFile]) chownSync(path, user.uid, user.gid);
    const options = { cwd: folder, env: { PATH: process.env.PATH ?? '', LANG: 'C' } };
    const { execa } = await import('execa');
    const login = ['--username=lab', '--auth=scram-sha-256', `--pwfile=${passwordFile}`];
    const flags = [`--pgdata=${data}`, ...login, '--encoding=UTF8', '--no-sync'];
    await execa(join(programs, 'initdb'), flags, { ...options, ...user, extendEnv: false, stdin: 'ignore' });
    const port = await freePort();
    const command = [join(programs, 'postgres'), '-D', data, '-h', '127.0.0.1', '-p', String(port), '-k', ''];
    server = new ServerProcess({ type: 'stdio', command, ...options }, workspace, user);
    const deadline = performance.now() + START_MS;
    while (!server.stderr.includes('ready to accept connections')) {
      if (performance.now() > deadline || /FATAL/.test(server.stderr)) throw new Error(server.stderr);
      await sleep(25);
    }
    return { url: `postgres://lab:${password}@127.0.0.1:${port}/postgres`, stop };
  } catch (error) {
    await stop();
    throw new LabError(`PostgreSQL could not be started: ${messageOf(error)}`);
  }
}
