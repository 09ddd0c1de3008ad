import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { compiled } from '../system/paths.ts';
import { networkSeal } from '../system/seal.ts';

export interface Sealed {
  /** The words to put before the client's command. None where the system has no seal. */
  prefix: string[];
  close(): void;
}

/**
 * Seals one client, and leaves it a way to these loopback addresses of the lab's and to nothing else. The lab itself stays
 * outside, where the server can be reached.
 */
export async function sealWith(addresses: string[], dir: string): Promise<Sealed> {
  const seal = networkSeal();
  if (!('prefix' in seal)) return { prefix: [], close() {} };
  const routes = addresses.map((address, index) => [Number(new URL(address).port), join(dir, `p${index}`)] as const);
  const servers = routes.map(([port, socket]) =>
    createServer({ allowHalfOpen: true }, (near) => {
      const far = connect({ port, host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
      near.on('error', () => far.destroy()).pipe(far);
      far.on('error', () => near.destroy()).pipe(near);
    }).listen(socket),
  );
  await Promise.all(servers.map((server) => once(server, 'listening')));
  return {
    prefix: [...seal.prefix, process.execPath, compiled('lab', 'check', 'bridge.cts'), JSON.stringify(routes)],
    close() {
      for (const server of servers) server.close();
    },
  };
}
