import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { WireEvent } from '../../fixture-server/events.ts';
import { Fixture } from '../../fixture-server/fixture.ts';
import { Recorder } from '../../fixture-server/recorder.ts';
import { serveStdio } from '../../fixture-server/stdio/serve.ts';
import { compiled } from '../../lab/paths.ts';
import type { Workspace } from '../../lab/run/workspace.ts';
import { type Comparison, timed } from './compare.ts';

/** From spawning to the exit that follows the end of input. */
async function start(args: string[], env: NodeJS.ProcessEnv, expected: string): Promise<void> {
  const child = spawn(process.execPath, args, { env });
  let output = '';
  child.stdin.on('error', () => {}).end('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  await once(child, 'close');
  assert.equal(output, expected);
}

export function relayStart(workspace: Workspace): Comparison {
  const { dir, env, socket } = workspace.sandbox();
  const empty = join(dir, 'empty.cjs');
  writeFileSync(empty, '');
  return {
    name: 'The relay starts, has a ping answered and exits, against node running an empty file',
    target: 1.5,
    rounds: 60,
    async lab() {
      const journal = openSync(join(dir, 'journal'), 'w');
      const fixture = new Fixture({}, '', new Recorder<WireEvent>((line) => writeFileSync(journal, line)));
      const relay = compiled('fixture-server', 'stdio', 'relay.cts');
      const endpoint = await serveStdio(fixture, { address: socket, relay, watch: { variables: [], key: 'none' } });
      const ms = await timed(() => start([relay, socket], env, '{"jsonrpc":"2.0","id":1,"result":{}}\n'));
      endpoint.close();
      closeSync(journal);
      return ms;
    },
    bare: () => timed(() => start([empty], env, '')),
  };
}
