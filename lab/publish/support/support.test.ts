import { describe, expect, test } from 'vitest';
import { cell, measured } from '../../../test/support/cells.ts';
import { compareVersions } from '../../util/versions.ts';
import { identitiesIn } from '../identities.ts';
import { support, supportIn } from './index.ts';

const matrixOf = (...cells) => ({ clients: identitiesIn(cells), cells });
const two = matrixOf(cell('1.9.0', 'partial', measured(2048)), cell('1.10.0', 'supported', measured(20_000)));

test('versions', () => {
  const ordered = [
    '0.9',
    '1.2.0-beta.2',
    '1.2.0-beta.10',
    '1.2.0',
    '1.2.0+local',
    '1.9.0',
    '1.10.0',
    '2.0.0rc1',
    '2.0.0',
  ];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
});

test('an id gives the latest tested version, with its limit and date', () => {
  expect(supportIn(two, 'acme', 'tools/call')).toMatchObject({
    status: 'supported',
    limit: { value: 20_000, unit: 'characters', atLeast: true },
    version: '1.10.0',
    date: '2026-12-01',
    exact: false,
  });
});

test.each([
  ['1.9.0', { status: 'partial', version: '1.9.0', exact: true }],
  ['1.9.5', { status: 'partial', version: '1.9.0', exact: false }],
  ['1.0.0', { status: 'unknown' }],
])('a client that sends its own version %s', (version, answer) => {
  expect(supportIn(two, { name: 'acme-mcp', version }, 'tools/call')).toMatchObject(answer);
});

test('where nothing came through, the limit is not 0 but absent', () => {
  const answer = supportIn(matrixOf(cell('1', 'unsupported', measured(0))), 'acme', 'tools/call');
  expect(answer).toMatchObject({ status: 'unsupported', limit: undefined });
});

test.each([
  ['acne', 'tools/call', 'No tested client has this id.'],
  ['acme', 'tools/cal', 'No tested case has this id.'],
])('a slip in %s or %s is named', (client, caseId, reason) => {
  expect(supportIn(two, client, caseId)).toEqual({ status: 'unknown', reason });
});

test('a version that is not its own is not believed', () => {
  const clientInfo = { name: 'acme-mcp', version: '1.0.0' };
  const matrix = matrixOf(cell('1.0.0', 'partial', { clientInfo }), cell('2.0.0', 'supported', { clientInfo }));
  expect(supportIn(matrix, clientInfo, 'tools/call')).toMatchObject({ version: '2.0.0', exact: false });
});

test.each([
  [
    'a name that two clients send',
    matrixOf(cell('1', 'supported'), cell('1', 'supported', { client: { id: 'fork', version: '1' } })),
    {},
  ],
  ['a failed test', matrixOf(cell('1', 'test-failed')), {}],
  ['another transport', matrixOf(cell('1', 'supported')), { transport: 'http' }],
  ['another profile', matrixOf(cell('1', 'supported', { profile: 'direct' })), {}],
  ['transports that disagree', matrixOf(cell('1', 'supported'), cell('1', 'partial', { transport: 'http' })), {}],
])('%s is unknown', (_name, matrix, options) => {
  expect(supportIn(matrix, { name: 'acme-mcp', version: '1' }, 'tools/call', options).status).toBe('unknown');
});

describe('the shipped matrix', () => {
  test.each([
    ['claude-code', 'claude-code'],
    [{ name: 'codex-mcp-client' }, 'codex'],
    [{ name: 'qwen-cli-mcp-client-github', version: '0.0.1' }, 'qwen-code'],
  ])('knows %j', (client, id) => {
    expect(support(client, 'tools/call', { transport: 'stdio' })).toMatchObject({ status: 'supported', client: id });
  });

  test.each([
    { name: 'fx', version: '1.0.0' },
    { name: 'mcp-lab-host' },
    { name: 'Claude-Code' },
    { name: 7 },
    null,
    'constructor',
  ])('does not guess at %j', (client) => {
    expect(support(client, 'tools/call').status).toBe('unknown');
  });
});
