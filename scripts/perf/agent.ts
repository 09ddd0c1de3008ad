import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { prepareLaunch } from '../../lab/harness/launch.ts';
import { taskOf } from '../../lab/harness/task.ts';
import { SERVER_NAME } from '../../lab/model/context.ts';
import { emptyConversation, type Reply } from '../../lab/model/dialect.ts';
import { anthropic } from '../../lab/model/dialects/anthropic.ts';
import { compiled } from '../../lab/system/paths.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { inBatch, toolCall } from './batch.ts';
import { runCommand } from './command.ts';
import { compare } from './compare.ts';

/** A reply made once, so that the bare model does no work while it is timed. */
function canned(reply: Reply): Promise<string> {
  return anthropic.write(emptyConversation('bare', true), reply).text();
}

async function bareModel(): Promise<Server> {
  const call = await canned({ text: '', calls: [{ id: 'call_1', name: 'mcp__fx__echo', arguments: '{"nonce":"n"}' }] });
  const search = await canned({
    text: '',
    calls: [{ id: 'call_0', name: 'ToolSearch', arguments: '{"query":"select:mcp__fx__echo"}' }],
  });
  const answer = await canned({ text: 'finished', calls: [] });
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const reply = body.includes('bare-result') ? answer : body.includes('"call_0"') ? call : search;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

export async function agent(workspace: Workspace): Promise<void> {
  const planned = await toolCall('claude-code', 'stdio', workspace);
  const { subject } = planned;
  const server = await bareModel();
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const briefing = {
    servers: [
      {
        name: SERVER_NAME,
        entry: {
          type: 'stdio' as const,
          command: process.execPath,
          args: [compiled('scripts', 'perf', 'bare-server.cts')],
        },
      },
    ],
    task: taskOf(subject.driver, planned.case.test),
    model: { url, key: 'dummy', name: subject.driver?.model?.name ?? '' },
  };
  await compare({
    name: `A ${subject.identity.name} test in a batch, against the same client on a bare server and model`,
    target: { cost: 1.1 },
    rounds: 40,
    lab: inBatch(planned, workspace),
    async bare() {
      const { command, cwd, env } = prepareLaunch(subject, workspace.sandbox(), briefing);
      const { ms, stdout } = await runCommand([command].flat(), { cwd, env });
      assert.equal(stdout.trim(), 'finished');
      return ms;
    },
  }).finally(() => server.close());
}
