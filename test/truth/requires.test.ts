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

test('a failed test of the required case costs neither a cell nor an entry of the baseline', async () => {
  const { command, json, read, options } = labWithParent(REQUIRES, {});
  const run = (line: string, ...more: string[]) =>
    command('run', '--command', line, '--name', 'acme@1.0.0', '--case', 'my/text', '--baseline', 'b.yaml', ...more);
  await run(reference(), '--update-baseline');
  const broken = await run('exit 1');
  expect([broken.status, broken.stdout]).toEqual([1, expect.stringContaining('Could not be judged')]);
  await run('exit 1', '--update-baseline');
  expect(read('b.yaml')).toContain('status: supported');
  rejudge(options);
  expect(await json('matrix', '--case', 'my/text')).toMatchObject([{ status: 'supported' }]);
});
