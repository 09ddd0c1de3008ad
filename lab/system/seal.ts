// Cutting a program off from the network.
import { spawnSync } from 'node:child_process';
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
