import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCase } from '../../lab/catalogue/load.ts';
import { supportIn } from '../../lab/publish/support/lookup.ts';
import { caseText, labWithCase, TOO_STRICT } from '../record/lab-with-case.ts';
import { reference, scratch } from '../support/lab.ts';

const URL = 'https://modelcontextprotocol.io/specification/2026-07-28/tools';

function withRule(fields: string) {
  return { ...TOO_STRICT, more: `rules: [{ level: must, url: "${URL}", says: It MUST arrive., ${fields} }]` };
}

test.each([
  ['a rule for the missed step', 'steps: [2]', '', 'must'],
  ['a rule for another step', 'steps: [1]', '', null],
  ['a rule of the revision in use', 'revisions: [2026-07-28]', '', 'must'],
  ['a rule of a later revision', 'revisions: [2026-07-28]', '--handshake', null],
  ['a rule whose condition the client does not meet', 'when: [{ request: prompts/list }]', '', null],
])('with %s, the breach is as the spec has it', async (_name, fields, switches, breach) => {
  const { dir, json, read } = labWithCase(withRule(fields));
  const results = await json('run', '--command', reference(switches), '--junit', join(dir, 'junit.xml'));
  expect(results).toMatchObject([{ status: 'partial', breach }]);
  expect(read('junit.xml').includes('<failure')).toBe(breach !== null);
});

test("a breach names its sentence in the client's revision, wherever the cell is shown", async () => {
  const { dir, json, command, read } = labWithCase(withRule('steps: [2]'));
  const [{ id, brokenRule }] = await json('run', '--command', reference('--handshake'), '--name', 'acme@1.0.0');
  const url = URL.replace('2026-07-28', '2025-11-25');
  expect(brokenRule).toEqual({ revision: '2025-11-25', says: 'It MUST arrive.', url, step: 1 });
  const words = 'It breaks a MUST of 2025-11-25';
  expect((await command('show', id)).stdout).toContain(words);
  expect((await command('report', id)).stdout).toContain(words);
  await command('site', '--out', 'site');
  expect(read('site', 'tests', `${id}.html`)).toContain(words);
  const matrix = JSON.parse(readFileSync(join(dir, 'site', 'matrix.json'), 'utf8'));
  expect(supportIn(matrix, 'acme', 'my/text')).toMatchObject({ breach: 'must', brokenRule: { url } });
});

test('a case with a level and no rules holds every step to that level, until a rule says otherwise', async () => {
  const { run, edit, json } = labWithCase(TOO_STRICT);
  expect(await run()).toMatchObject([{ breach: 'must' }]);
  edit(withRule('steps: [1]'));
  expect(await json('rejudge')).toMatchObject([{ corrected: [{ breachBefore: 'must', breachAfter: null }] }]);
  expect(await json('matrix')).toMatchObject([{ status: 'partial', breach: null, stale: false }]);
});

test.each([
  [withRule('steps: [3]'), /rules\[0\]\.steps: there is no expect step 3/],
  [{ more: 'rules: []' }, /spec\.level: it has no rule/],
])('a wrong rule is refused: %#', (form, message) => {
  const dir = scratch({ 'a.yaml': caseText(form) });
  expect(() => loadCase('a', join(dir, 'a.yaml'))).toThrow(message);
});
