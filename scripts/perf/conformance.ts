import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed } from '../../lab/drivers/cache.ts';
import { nodeFor } from '../../lab/drivers/installation.ts';
import { prepareLaunch } from '../../lab/harness/launch.ts';
import { taskOf } from '../../lab/harness/task.ts';
import { SERVER_NAME } from '../../lab/model/context.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { shellWord } from '../../lab/util/text.ts';
import { inBatch, toolCall } from './batch.ts';
import { runCommand } from './command.ts';
import { compare } from './compare.ts';

const SUITE = '@modelcontextprotocol/conformance';
const SUITE_VERSION = '0.1.16';
const SUITE_NODE = 24;

export const SDKS = ['typescript-sdk-v1', 'typescript-sdk-v2', 'go-sdk'];

/** The command of the official suite, which is installed first if need be. */
export async function installSuite(): Promise<string[]> {
  const folder = await installed(
    { install: { npm: SUITE, version: SUITE_VERSION }, source: '' },
    SUITE_VERSION,
    () => {},
  );
  return [await nodeFor(SUITE_NODE, undefined), join(folder, 'node_modules', SUITE, 'dist', 'index.js')];
}

export async function conformance(workspace: Workspace): Promise<void> {
  const suite = await installSuite();
  for (const id of SDKS) {
    const planned = await toolCall(id, 'http', workspace);
    const sandbox = workspace.sandbox();
    const { command, cwd, env } = prepareLaunch(planned.subject, sandbox, {
      servers: [{ name: SERVER_NAME, entry: { type: 'http', url: '' } }],
      task: taskOf(planned.subject.driver, {
        ...planned.case.test,
        ask: [{ list: 'tools' }, { call: 'add_numbers', with: { a: 2, b: 3 } }],
      }),
      model: { url: '', key: '', name: '' },
    });
    // The suite gives its address as an argument, and the lab's hosts read it from a file.
    const script = join(sandbox.dir, 'client.sh');
    const configure = `printf '{"mcpServers":{"fx":{"type":"http","url":"%s"}}}' "$1" > "$MCP_LAB_CONFIG"`;
    writeFileSync(script, `${configure}\nexec ${[command].flat().map(shellWord).join(' ')}\n`);
    await compare({
      name: `A tool call by ${planned.subject.identity.name} in a batch, against tools_call of ${SUITE} ${SUITE_VERSION}`,
      target: { speed: 3 },
      rounds: 20,
      lab: inBatch(planned, workspace),
      async bare() {
        const args = ['client', '--command', `sh ${shellWord(script)}`, '--scenario', 'tools_call'];
        const { ms, stderr } = await runCommand([...suite, ...args], { cwd, env });
        assert.match(stderr, /Passed: 1\/1/);
        return ms;
      },
    });
  }
}
