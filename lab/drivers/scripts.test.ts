import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringsIn } from '../../fixture-server/protocol/json.ts';
import { scratch } from '../../test/support/lab.ts';
import { CLIENTS } from './load.ts';
import { loadScript, loadScripts, readScript } from './scripts.ts';

const scripts = loadScripts();

test('every script loads', () => {
  expect(scripts.map(({ id }) => id)).toEqual(
    expect.arrayContaining([
      'chatgpt',
      'claude-ai',
      'claude-desktop',
      'cursor',
      'jetbrains',
      'lm-studio',
      'other',
      'vscode',
      'windsurf',
      'zed',
    ]),
  );
});

test.each(scripts.filter(({ script }) => script.kind !== 'generic'))('$id names its sources', ({ script }) => {
  expect(script.sources).not.toEqual([]);
});

test.each(scripts.filter(({ script }) => script.kind === 'hosted'))('$id takes an address alone', ({ script }) => {
  expect(script.connect).toEqual({ http: { steps: expect.any(Array), snippet: '{{url}}' } });
});

const connections = scripts.flatMap(({ id, script }) =>
  Object.entries(script.connect).map(([transport, connection]) => ({ id, transport, ...connection })),
);

test.each(connections)('the $transport snippet of $id says how to reach the server', ({ transport, snippet }) => {
  const needed = transport === 'stdio' ? ['{{command}}', '{{args}}'] : ['{{url}}'];
  expect(stringsIn(snippet)).toEqual(expect.arrayContaining(needed));
});

test.each(connections.filter(({ snippet }) => typeof snippet !== 'string'))(
  'the $transport snippet of $id has one entry, named for the server',
  ({ snippet }) => {
    expect(Object.values(snippet).flatMap(Object.keys)).toEqual(['{{server}}']);
  },
);

describe.each(connections.filter(({ files }) => files))('the $transport files of $id', ({ files }) => {
  test('cover macOS and Windows', () => {
    expect(Object.keys(files)).toEqual(expect.arrayContaining(['darwin', 'win32']));
  });

  test('say which to use where a system has several', () => {
    const choices = Object.values(files).filter((places) => places.length > 1);
    expect(choices.flat().filter(({ when }) => !when)).toEqual([]);
  });
});

test.each([
  ['a key', 'cleanup:', 'claenup:', 'claenup:', 'claenup: unknown key. Did you mean "cleanup"'],
  ['a system', 'win32:', 'windows:', 'windows:', 'connect.stdio.files.windows: unknown key'],
  ['a placeholder in a step', '{{name}}', '{{nmae}}', 'invoke:', 'invoke: {{nmae}} is not known here'],
  ['a placeholder in a value', '{{command}}', '{{comand}}', 'stdio:', 'connect.stdio: {{comand}} is not known here'],
  ["the other transport's placeholder", '{{command}}', '{{url}}', 'stdio:', 'connect.stdio: {{url}} is not known here'],
  ['a placeholder in a key', '"{{server}}":', '"{{sever}}":', 'stdio:', 'connect.stdio: {{sever}} is not known here'],
])('a slip in %s is named with its line', (_what, right, wrong, at, message) => {
  const text = readFileSync(join(CLIENTS, 'claude-desktop', 'operator.yaml'), 'utf8').replace(right, wrong);
  const line = text.split('\n').findIndex((each) => each.trim() === at) + 1;
  const file = join(scratch({ 'operator.yaml': text }), 'operator.yaml');
  expect(() => readScript(file)).toThrow(`${file}:${line}: ${message}`);
});

test('a misspelt id gets the nearest one', () => {
  expect(() => loadScript('cursr')).toThrow('Did you mean "cursor"');
});
