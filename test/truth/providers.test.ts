// A request that the real provider would refuse is not support, and a passing error of a live one is not a failure.
import { Hono } from 'hono';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback } from '../../fixture-server/transports/loopback.ts';
import { loadCases } from '../../lab/catalogue/load.ts';
import { judge } from '../../lab/judge/judge.ts';
import { anthropic } from '../../lab/model/dialects/anthropic.ts';
import { serveModel } from '../../lab/model/server.ts';
import { differencesBetween } from '../../lab/verdicts/judge-again.ts';
import { fixtureOf, NONCE } from '../support/fixture.ts';
import { reference, resultOf, scratch } from '../support/lab.ts';
import { ended, exchange, mark, recording, toModel } from '../support/recording.ts';

const caseOf = (id: string) => loadCases({ patterns: [id] })[0].test;
const expecting = (...steps: object[]) => ({ ...caseOf('tools/call'), rules: [], expect: steps });
const tool = (fixtureName: string, prefix = '') => ({ fixtureName, name: prefix + fixtureName });
const call = (name: string, text = '') => exchange('tools/call', { name }, { content: [{ type: 'text', text }] });
const listed = exchange('tools/list');
const played = (...events) => recording([listed, ...events, ended('finished')], true);

test('the reference client passes on a oneOf at the root, which its provider refuses', {
  timeout: 60_000,
}, async () => {
  const result = await resultOf(scratch(), reference('--model'), 'schema/root-one-of', '--transport', 'stdio');
  expect(result.steps.every(({ met }) => met)).toBe(true);
  expect(result).toMatchObject({ status: 'partial', breach: null });
  expect(result.reason).toMatch(/^Anthropic's Messages API refuses .* oneOf at the root/);
});

describe('the limit that really works', () => {
  const lengths = caseOf('tools/name-length');
  const names = lengths.server.tools.map(({ name }) => name);
  const named = (dialect: string, prefix: string, called = names) =>
    judge(
      lengths,
      played(
        toModel('', { dialect, tools: names.map((name) => tool(name, prefix)) }),
        ...called.map((name) => call(name, mark('shortest'))),
        toModel(mark('shortest'), { dialect }),
      ),
    );

  test.each([
    ['openai-chat', '', 'partial', 64],
    ['openai-chat', 'fx_', 'partial', 56],
    ['openai-responses', '', 'supported', 128],
    ['openai-responses', 'fx_', 'partial', 96],
    ['gemini', '', 'supported', 128],
  ])('names on %s with the prefix "%s" are %s, up to %i', (dialect, prefix, status, value) => {
    expect(named(dialect, prefix)).toMatchObject({ status, breach: null, measurement: { value, of: 128 } });
  });

  test("a result that is partial anyway has the lower of the client's limit and the provider's", () => {
    expect(named('openai-chat', '', names.slice(0, 6)).measurement.value).toBe(64);
    expect(named('openai-chat', '', names.slice(0, 2)).measurement.value).toBe(32);
  });

  const many = (offered: number, more = {}) => {
    const tools = Array.from({ length: offered }, (_each, index) => ({ ...tool(`t${index}`), ...more }));
    const request = toModel('', { dialect: 'openai-chat', tools, toolCount: offered + 9 });
    return judge(expecting({ check: 'all-offered', with: { count: 300 } }), played(request));
  };

  test("the client's own tools count towards the provider's limit", () => {
    expect(many(300)).toMatchObject({ status: 'partial', measurement: { value: 119, of: 300 } });
    expect(many(200).measurement.value).toBe(119);
    expect(many(100).measurement.value).toBe(100);
  });

  test('a number that rests on a request refused for something else is none', () => {
    expect(many(100, { inputSchema: { type: 'string' } }).measurement).toBeUndefined();
  });
});

const dotted = { tools: [tool('echo', 'fx.')] };
const reaches = expecting({ reaches: 'text' });

test('a refusal leaves alone what was shown before it', () => {
  const verdict = judge(expecting({ request: 'tools/list' }), played(toModel('', dotted)));
  expect(verdict).toMatchObject({ status: 'supported', caveats: [{ rule: 'anthropic/tool-name' }] });
  expect(differencesBetween({ ...verdict, caveats: [] }, verdict)).toEqual(['other caveats']);
});

test('a medium that is ignored counts only where a step needed it', () => {
  const image = (data: string) => ({ role: 'tool', media: { kind: 'image', mediaType: 'image/png', data } });
  const status = (...parts) =>
    judge(reaches, played(call('echo', mark('text')), toModel('', { dialect: 'openai-chat', parts }))).status;
  expect(status(image(mark('text')))).toBe('partial');
  expect(status(image('AAAA'), { role: 'tool', text: mark('text') })).toBe('supported');
});

describe('with a live model', () => {
  const reply = { kind: 'model-reply', text: '', calls: [] };
  const error = (status?: number | null) => ({ kind: 'fault', cause: 'model-error', detail: 'No.', status });
  const live = (...events) => judge(reaches, { ...played(...events), model: { mode: 'live' } });
  const answered = call('echo', mark('text'));

  test("the provider's answer decides, and a rule only explains a refusal", () => {
    const [plain, odd] = [toModel(mark('text')), toModel(mark('text'), dotted)];
    expect(live(answered, odd, reply)).toMatchObject({ status: 'supported', caveats: [] });
    expect(live(answered, odd, error(400))).toMatchObject({ status: 'partial', breach: null });
    expect(live(answered, plain, error(400))).toMatchObject({ status: 'test-failed', cause: 'model-error' });
    expect(live(answered, plain, error(400), plain, reply).status).toBe('supported');
  });

  test.each([429, 500, 529, null])('a %s that is retried with success leaves the finding', (status) => {
    expect(live(answered, toModel(''), error(status), toModel(''), reply).status).toBe('unsupported');
  });

  test.each([
    ['is not retried', [error(429)]],
    ['is retried in vain', [error(429), toModel(''), error(429)]],
    ['comes back', [error(429), toModel(''), reply, toModel(''), error(429)]],
    ['is followed only by a side request', [error(429), toModel('', { purpose: 'side' }), reply]],
    ['is no passing one', [error(401), toModel(''), reply]],
    ['has no recorded status', [error(), toModel(''), reply]],
  ])('an error that %s fails the test', (_how, events) => {
    expect(live(answered, toModel(''), ...events)).toMatchObject({ status: 'test-failed', cause: 'model-error' });
  });

  test('a 429 does not hide that the model then declined', async () => {
    let asked = 0;
    const provider = new Hono().post('/v1/messages', async ({ req }) =>
      ++asked === 1
        ? Response.json({}, { status: 429 })
        : anthropic.write(anthropic.read(req.path, await req.json()), { text: 'No.', calls: [] }),
    );
    const upstream = await listenOnLoopback(provider);
    onTestFinished(upstream.close);
    const { fixture, recorder } = fixtureOf();
    const context = { fixture, recorder, asks: [{ call: 'echo', with: { nonce: NONCE } }] };
    const server = await serveModel(context, 'token', { url: upstream.origin, key: undefined });
    onTestFinished(server.close);
    const body = JSON.stringify({
      model: 'm',
      messages: [],
      tools: [{ name: 'echo', input_schema: { type: 'object' } }],
    });
    for (const _attempt of [1, 2]) await (await fetch(`${server.url}/v1/messages`, { method: 'POST', body })).text();
    server.conclude();
    const events = recorder.events.map(({ seq: _seq, ...event }) => event);
    expect(events).toContainEqual(expect.objectContaining({ cause: 'model-error', status: 429 }));
    expect(live(answered, ...events)).toMatchObject({ status: 'test-failed', cause: 'model-declined' });
  });
});
