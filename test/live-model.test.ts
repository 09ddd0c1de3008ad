import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import { expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback } from '../fixture-server/transports/loopback.ts';
import { anthropic } from '../lab/model/dialects/anthropic.ts';
import { jsonLines, scratch, start } from './support/lab.ts';

const KEY = 'the-users-own-key';

/** The real Claude Code, with a provider on loopback that answers as `respond` says. */
async function live(respond: (conversation) => Response) {
  const keys = new Set<string | undefined>();
  const provider = new Hono().post('/base/v1/messages', async ({ req }) => {
    keys.add(req.header('x-api-key'));
    return respond(anthropic.read(req.path, await req.json()));
  });
  const { origin, close } = await listenOnLoopback(provider);
  onTestFinished(close);
  const dir = scratch();
  const args = [
    'run',
    '--client',
    'claude-code',
    '--profile',
    'direct',
    '--case',
    'tools/call',
    '--transport',
    'stdio',
    '--json',
    '--model',
    'live',
    '--model-url',
    `${origin}/base`,
  ];
  const { stdout } = await start(dir, args, { ANTHROPIC_API_KEY: KEY }).done;
  expect([...keys]).toEqual([KEY]);
  expect(readFileSync(join(dir, 'compat.json'), 'utf8')).not.toContain(KEY);
  return jsonLines(stdout)[0];
}

test("the client reaches the user's provider, and the final answer is kept", async () => {
  const result = await live((conversation) => {
    const given = conversation.parts.find(({ resultOf }) => resultOf);
    const [input] = /\{"nonce":"\w+"\}/.exec(conversation.parts.map(({ text }) => text).join()) ?? [];
    const calls = given ? [] : [{ id: 'toolu_1', name: 'mcp__fx__echo', arguments: input }];
    return anthropic.write(conversation, { text: given ? `It said ${given.text}` : 'Calling.', calls });
  });
  expect(result).toMatchObject({
    status: 'supported',
    sealed: false,
    model: { mode: 'live' },
    modelAnswer: expect.stringMatching(/^It said mk/),
  });
  expect(result.steps.at(-1)?.evidence).toBe('model-request');
});

test('a model that only says it called neither credits nor blames the client', async () => {
  const result = await live((conversation) =>
    anthropic.write(conversation, { text: 'I called echo, and it worked.', calls: [] }),
  );
  expect(result).toMatchObject({ status: 'test-failed', cause: 'model-declined' });
  expect(result.steps.map(({ met }) => met)).toEqual([true, false, false]);
});

test("a provider's refusal is not the client's fault", async () => {
  const error = { type: 'invalid_request_error', message: `No credit for ${KEY}` };
  expect(await live(() => Response.json({ type: 'error', error }, { status: 400 }))).toMatchObject({
    status: 'test-failed',
    cause: 'model-error',
  });
});
