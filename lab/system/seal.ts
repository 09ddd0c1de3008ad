// The network seal: a namespace whose only network is its own loopback. A run puts a worker of the lab inside it, with the
// servers, the model and the clients. A check has to reach the user's server, so it seals the client alone.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { compiled } from './paths.ts';
import { LINUX } from './platform.ts';

const LOOPBACK_UP = '(PATH="$PATH:/usr/sbin:/sbin"; ip link set lo up || ifconfig lo up) 2>/dev/null';
const SEAL = ['unshare', '-rn', 'sh', '-c', `${LOOPBACK_UP} && exec "$@"`, 'sh'];

export type Seal = { prefix: string[] } | { unavailable: string };

/** Root needs no user namespace. Anyone else becomes root in one, and then themselves again in another. */
function sealsAsSameUser(): string[][] {
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  return uid === 0
    ? [SEAL.with(1, '-n'), SEAL]
    : [[...SEAL, 'unshare', `--map-user=${uid}`, `--map-group=${gid}`], SEAL];
}

const seals = new Map<boolean, Seal>();

/**
 * The words to put before a command so that it runs with loopback as its only network, or why there are none. It takes
 * itself for root there, unless `sameUser` is set for programs that mind, such as a browser or a database.
 */
export function networkSeal(sameUser = false): Seal {
  if (!LINUX) return { unavailable: 'only Linux has network namespaces' };
  if (!seals.has(sameUser)) {
    const works = (words: string[]): boolean =>
      spawnSync('unshare', [...words.slice(1), 'true'], { stdio: 'ignore' }).status === 0;
    const prefix = (sameUser ? sealsAsSameUser() : [SEAL]).find(works);
    seals.set(
      sameUser,
      prefix
        ? { prefix }
        : { unavailable: 'it needs unshare (util-linux), ip (iproute2) and unprivileged user namespaces' },
    );
  }
  return seals.get(sameUser) as Seal;
}

/** The command inside the seal, or as it is where the system has none. */
export function sealedCommand(command: string[], sameUser = false): string[] {
  const seal = networkSeal(sameUser);
  return 'prefix' in seal ? [...seal.prefix, ...command] : command;
}

export interface SealedRoutes {
  /** The command inside the seal. A string is a line for the shell. */
  around(command: string[] | string): string[];
  close(): void;
}

/**
 * A seal with a way to these loopback addresses of the lab's and to nothing else. Each goes through a Unix socket in `dir`.
 * Undefined where the system has no seal.
 */
export async function sealWithRoutes(addresses: string[], dir: string): Promise<SealedRoutes | undefined> {
  if ('unavailable' in networkSeal()) return undefined;
  const routes = addresses.map((url, index) => ({ port: Number(new URL(url).port), socket: join(dir, `p${index}`) }));
  const servers = routes.map(({ port, socket }) =>
    createServer({ allowHalfOpen: true }, (near) => {
      const far = connect({ port, host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
      near.on('error', () => far.destroy()).pipe(far);
      far.on('error', () => near.destroy()).pipe(near);
    }).listen(socket),
  );
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const bridge = [process.execPath, compiled('lab', 'system', 'seal-bridge.cts'), JSON.stringify(routes)];
  return {
    around: (command) => sealedCommand([...bridge, ...(Array.isArray(command) ? command : ['sh', '-c', command])]),
    close() {
      for (const server of servers) server.close();
    },
  };
}
