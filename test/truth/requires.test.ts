import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { history } from '../../lab/publish/queries.ts';
import { rejudge } from '../../lab/verdicts/rejudge.ts';
import { verify } from '../../lab/verify/verify.ts';
import { caseText, labWithCase, TOO_STRICT } from '../record/lab-with-case.ts';
import { reference } from '../support/lab.ts';

const REQUIRES = { more: 'requires: my/parent' };

function labWithParent(child: object, parent: object) {
  const made = labWithCase(child);
  const editParent = (form: object) => writeFileSync(join(made.options.casesDir, 'my', 'parent.yaml'), caseText(form));
  editParent(parent);
  return { ...made, editParent };
}

test('a required case that nobody asked for is run first and stored, and is not in the output', async () => {
  const { run, options } = labWithParent(REQUIRES, {});
  expect(await run('1.0.0', '--case', 'my/text')).toMatchObject([{ case: 'my/text', status: 'supported' }]);
  expect(history('acme', options).map((each) => each.case)).toEqual(['my/parent', 'my/text']);
});

test('a case does not apply to a client that lacks what it requires', async () => {
  const { command } = labWithParent(REQUIRES, TOO_STRICT);
  const { stdout, stderr } = await command('run', '--command', reference(), '--case', 'my/text', '--json');
  expect(stdout).toBe('');
  expect(stderr).toContain('my/text: It needs my/parent to be supported, and that is partial.');
});

test('a stored result loses its cell, and gets it back, with the verdict of the case that it requires', async () => {
  const { run, edit, editParent, json, options } = labWithParent({}, TOO_STRICT);
  await run();
  const cells = async () => (await json('matrix')).map((each) => each.case);
  edit(REQUIRES);
  rejudge(options);
  expect(await cells()).toEqual(['my/parent']);
  expect([rejudge(options).corrected, verify(options).damage]).toEqual([[], []]);

  editParent({});
  rejudge(options);
  expect(await cells()).toEqual(['my/parent', 'my/text']);
});

test('a requirement that names no case is refused before anything runs', async () => {
  const { command } = labWithParent({ more: 'requires: my/parnet' }, {});
  const { status, stderr } = await command('run', '--command', reference());
  expect([status, stderr]).toEqual([2, expect.stringMatching(/text\.yaml: requires: there is no case.*my\/parent/)]);
});
