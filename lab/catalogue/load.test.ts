import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/lab.ts';
import { loadCases } from './load.ts';

const CASE = `title: Café
why: A reason.
advice: Some advice.
spec: { url: "https://example.com/spec", level: may }
server:
  tools:
    - name: echo
      reply: { content: [], structuredContent: { marker: "{{marker.data}}" } }
ask:
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
expect:
  - reaches: data
`;

const load = (text: string | Buffer) => loadCases({ folder: scratch({ 'mine/one.yaml': text }) })[0];

test('a case takes its id from its path', () => {
  expect(load(CASE)).toMatchObject({ id: 'mine/one', title: 'Café', hash: expect.stringMatching(/^[0-9a-f]{64}$/) });
});

test.each([
  ['other prose', CASE.replace('A reason', 'Another').replace('may', 'convention')],
  ['comments and layout', `# note\n---\n${CASE.replace('{ nonce: "{{nonce}}" }', "\n      nonce: '{{nonce}}'")}`],
  ['a byte order mark and CRLF', `\ufeff${CASE.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${CASE}`, 'utf16le')],
])('the hash is the same with %s', (_name, text) => {
  expect(load(text).hash).toBe(load(CASE).hash);
});

test.each([
  ['content: []', 'content: [], isError: true'],
  ['"{{nonce}}" }', '"{{nonce}}", more: 1 }'],
  ['request: tools/call', 'request: tools/list'],
  ['reaches: data', 'absent: data'],
])('the hash changes when %s becomes %s', (before, after) => {
  expect(load(CASE.replace(before, after)).hash).not.toBe(load(CASE).hash);
});

test.each([
  ['expect:', 'expects:', /one.yaml:14: expects: unknown key. Did you mean "expect"/],
  [
    'reaches: data',
    'reaches: date',
    /one.yaml:15: expect\[0\].reaches: the server places no marker "date". Did you mean "data"/,
  ],
  ['reaches: data', 'reach: data', /one.yaml:15: expect\[0\].reach: unknown key. Did you mean "reaches"/],
  ['reaches: data', 'check: nothing-like-it', /one.yaml:15: expect\[0\].check: unknown check/],
  ['request: tools/call', 'request: tool/call', /one.yaml:13: given\[0\].request: .*Did you mean "tools\/call"/],
  ['tools/call', 'tools/call\n    params: { name: ecoh }', /one.yaml:14: .*has no tool "ecoh"/],
  ['level: may', 'level: might', /one.yaml:4: spec.level: expected one of/],
  ['call: echo', 'call: ecko', /one.yaml:10: ask\[0\]: the server has no tool "ecko". Did you mean "echo"/],
  ['"{{nonce}}"', '"{{marker.data}}"', /one.yaml:11: ask\[0\].with.nonce: .* would hand the client a marker/],
  ['"{{nonce}}"', '"{{nonse}}"', /one.yaml:11: .* is not a placeholder. Did you mean "nonce"/],
  ['"{{nonce}}"', '{{nonce}}', /one.yaml:11: .*needs quotes/],
  ['    - name: echo', '\t- name: echo', /one.yaml:7: Tabs/],
  ['why: A reason.\n', '', /one.yaml:1: why: is required/],
  [/given:.*reaches/s, 'expect:\n  - absent', /an absence needs a given step/],
  [/.*/s, '# nothing\n', /one.yaml:1: the file is empty/],
])('a case with %s changed to %s is refused with its line', (before, after, message) => {
  expect(() => load(CASE.replace(before, after))).toThrow(message);
});

test('a file in a legacy encoding is refused, not misread', () => {
  expect(() => load(Buffer.from(CASE, 'latin1'))).toThrow(/one.yaml:1: is not valid UTF-8/);
});

test('patterns choose cases, and a mistyped one suggests the nearest', () => {
  const folder = scratch({ 'a/one.yaml': CASE, 'a/two.yml': CASE, 'b/one.yaml': CASE, 'b/notes.md': '' });
  const ids = (...patterns: string[]) => loadCases({ folder, patterns }).map(({ id }) => id);
  expect([ids(), ids('a'), ids('*/one', 'a/one')]).toEqual([
    ['a/one', 'a/two', 'b/one'],
    ['a/one', 'a/two'],
    ['a/one', 'b/one'],
  ]);
  expect(() => ids('a/tow')).toThrow('Did you mean "a/two"?');
  expect(() => loadCases({ folder: join(folder, 'none') })).toThrow('cannot be read as a folder of cases');
});
