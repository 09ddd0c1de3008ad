import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { loadCases } from '../../lab/cases/load.ts';
import { emptyConversation, type Reply } from '../../lab/model/dialect.ts';
import { anthropic } from '../../lab/model/dialects/anthropic.ts';
import { compiled } from '../../lab/paths.ts';
import { prepareLaunch } from '../../lab/run/launch.ts';
import type { Subject } from '../../lab/run/subject.ts';
import { runTest } from '../../lab/run/test.ts';
import type { Workspace } from '../../lab/run/workspace.ts';
import { type Comparison, timed } from './compare.ts';

/** A reply made once, so that the bare model does no work while it is timed. */
function canned(reply: Reply): Promise<string> {
  return anthropic.write(emptyConversation('bare', true), reply).text();
}

export async function clientTest(subject: Subject, workspace: Workspace): Promise<Comparison> {
  const call = await canned({ text: '', calls: [{ id: 'call_1', name: 'mcp__fx__echo', arguments: '{"nonce":"n"}' }] });
  const search = await canned({
    text: '',
    calls: [{ id: 'call_0', name: 'ToolSearch', arguments: '{"query":"select:mcp__fx__echo"}' }],
  });
  const answer = await canned({ text: 'finished', calls: [] });
  const bareModel = createServer(async (request, response) => {
    const body = await text(request);
    const reply = body.includes('bare-result') ? answer : body.includes('"call_0"') ? call : search;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply);
  });
  await once(bareModel.listen(0, '127.0.0.1'), 'listening');
  const model = {
    url: `http://127.0.0.1:${(bareModel.address() as AddressInfo).port}`,
    key: 'dummy',
    name: subject.driver?.model?.name ?? '',
  };

  const [toolCall] = loadCases({ patterns: ['tools/call'] });
  assert(toolCall);
  const planned = { subject, case: toolCall, transport: 'stdio' as const, timeoutMs: 60_000 };
  const conditions = { results: join(workspace.sandbox().dir, 'results'), run: 'bench', jobs: 1, sealed: true };
  return {
    name: `A whole ${subject.identity.name} test, judged and stored, against the same client on a bare server and model`,
    target: 1.2,
    rounds: 30,
    lab: () =>
      timed(async () => {
        const result = await runTest(planned, conditions, workspace, new AbortController().signal);
        assert.equal(typeof result === 'object' && result.status, 'supported');
      }),
    bare() {
      const entry = {
        type: 'stdio' as const,
        command: process.execPath,
        args: [compiled('tools', 'bench', 'bare-server.cts')],
      };
      const { command, cwd, env } = prepareLaunch(subject, workspace.sandbox(), {
        entry,
        test: toolCall.test,
        model,
      });
      const [file = '', ...args] = command;
      return timed(async () => {
        const child = spawn(file, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
        const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
        assert.equal(output.trim(), 'finished');
      });
    },
    close: () => void bareModel.close(),
  };
}
