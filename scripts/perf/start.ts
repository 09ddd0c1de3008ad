// What starting the stdio relay costs, against node running an empty file.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../../lab/system/workspace.ts';
import { runCommand } from './command.ts';
import { compare } from './compare.ts';
import { withFixture } from './recorded.ts';

export async function start(workspace: Workspace): Promise<void> {
  const sandbox = workspace.sandbox();
  const { env } = sandbox;
  const empty = join(sandbox.dir, 'empty.cjs');
  writeFileSync(empty, '');
  const bare = async (): Promise<number> => (await runCommand([process.execPath, empty], { env })).ms;

  await compare({
    name: 'The relay starts, has a ping answered and exits, against node running an empty file',
    target: { cost: 1.5 },
    rounds: 60,
    bare,
    lab: () =>
      withFixture({}, 'stdio', sandbox, async (entry) => {
        assert(entry.type === 'stdio');
        const input = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
        const { ms, stdout } = await runCommand([entry.command, ...entry.args], { env, input });
        assert.equal(stdout, '{"jsonrpc":"2.0","id":1,"result":{}}\n');
        return ms;
      }),
  });
}
