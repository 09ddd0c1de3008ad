import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { Fixture } from '../../core/fixture.ts';
import type { Endpoint } from '../endpoint.ts';
import { RelayedProcess, type Watch } from './process.ts';

/** How long after the client's exit a server may take to notice, before it counts as left running. */
const DRAIN_MS = 2000;

export interface StdioOptions {
  /** A Unix socket path or a named pipe. */
  address: string;
  /** The compiled relay. */
  relay: string;
  watch: Watch;
}

export async function serveStdio(fixture: Fixture, { address, relay, watch }: StdioOptions): Promise<Endpoint> {
  const open = new Map<Socket, RelayedProcess>();
  const server = createServer((socket) => {
    open.set(socket, new RelayedProcess(socket, fixture, watch));
    socket.on('close', () => open.delete(socket));
  });
  await once(server.listen(address), 'listening');
  return {
    entry: { type: 'stdio', command: process.execPath, args: [relay, address] },
    async drain() {
      await fixture.progress.until(() => [...open.values()].every((each) => each.stopped), DRAIN_MS);
      for (const each of open.values()) each.stop('left-running');
    },
    close() {
      server.close();
      for (const socket of open.keys()) socket.destroy();
    },
  };
}
