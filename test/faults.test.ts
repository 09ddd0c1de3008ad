// The judge, proved from the outside with the reference client.
import { describe, expect, test } from 'vitest';
import { reference, resultOf, scratch } from './support/lab.ts';

describe.each(['tools/call', 'prompts/get', 'resources/read'])('%s', (id) => {
  test.each([
    ['', 'supported', null],
    ['never-call', 'partial', null],
    ['drop-result', 'partial', null],
    // The plain prompt has no argument that could hold a nonce.
    ...(id === 'prompts/get' ? [] : [['other-nonce', 'partial', null]]),
    ['claim-call', 'partial', null],
    ['only-connect', 'unsupported', null],
    ['never-connect', 'test-failed', 'never-connected'],
    ['crash-after-list', 'test-failed', 'client-crashed'],
  ])('with the fault "%s" is %s', async (fault, status, cause) => {
    expect(await resultOf(scratch(), reference(fault), id, '--results', 'out')).toMatchObject({ status, cause });
  });
});

test('a client that hangs is timed out', async () => {
  const result = await resultOf(scratch(), reference('hang'), 'tools/call', '--timeout', '3');
  expect(result).toMatchObject({
    status: 'test-failed',
    cause: 'timed-out',
    reason: expect.stringContaining('after 3 s'),
  });
});

test.each([
  [[], '2026-07-28', 'client-output'],
  [['--handshake'], '2025-11-25', 'client-output'],
  [['--model'], '2026-07-28', 'model-request'],
])('with %j the version is %s and the evidence %s', async (switches, protocolVersion, evidence) => {
  const result = await resultOf(scratch(), reference(...switches), 'prompts/get');
  expect(result).toMatchObject({
    status: 'supported',
    protocolVersion,
    sealed: false,
    client: { id: 'command', version: '1.0.0' },
  });
  expect(result.steps.at(-1)?.evidence).toBe(evidence);
});

test('printing a result that the model was not given earns nothing', async () => {
  expect((await resultOf(scratch(), reference('--model', 'hide-from-model'), 'prompts/get')).status).toBe('partial');
});
