import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { compiled } from '../../lab/system/paths.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { thousands } from '../../lab/util/text.ts';
import { runCommand } from './command.ts';
import { compare } from './compare.ts';
import { withFixture } from './recorded.ts';

const CALLS = { stdio: 10_000, http: 2000 };
const SDK_SERVER = compiled('scripts', 'perf', 'sdk-server.ts');

async function call(entry: ServerEntry, calls: number): Promise<number> {
  const caller = compiled('scripts', 'perf', 'caller.ts');
  return Number((await runCommand([process.execPath, caller, JSON.stringify(entry), String(calls)])).stdout);
}

async function callSdk(transport: 'stdio' | 'http'): Promise<number> {
  const args = [SDK_SERVER, transport];
  if (transport === 'stdio') return call({ type: transport, command: process.execPath, args }, CALLS.stdio);
  const server = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  try {
    return await call({ type: transport, url: String(await once(server.stdout, 'data')).trim() }, CALLS.http);
  } finally {
    server.stdin.end();
    await once(server, 'close');
  }
}

export async function roundTrips(workspace: Workspace): Promise<void> {
  for (const transport of ['stdio', 'http'] as const) {
    const calls = CALLS[transport];
    await compare({
      name: `${thousands(calls)} round trips on ${transport} through the recorder, against the official SDK's server`,
      target: { speed: 0.7 },
      rounds: 12,
      warmUp: 1,
      lab: () =>
        withFixture(
          { tools: [{ name: 'echo', reply: 'answered' }] },
          transport,
          workspace.sandbox(),
          async (entry, events) => {
            const ms = await call(entry, calls);
            assert(events.filter(({ kind }) => kind === 'message').length > 2 * calls);
            return ms;
          },
        ),
      bare: () => callSdk(transport),
    });
  }
}
