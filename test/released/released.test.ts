// The files in 1/ were written by the first release, and stand for what its users have stored. Never write them anew.
// The results are lines of the published record. The submission is from a script that drove the operator's console.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findResult, history, matrix, type Result, verify } from '../../lab/index.ts';
import { supportIn } from '../../lab/publish/support/index.ts';
import { readBaseline } from '../../lab/runner/gate/baseline.ts';
import { loadProject } from '../../lab/runner/vendor/project.ts';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';
import { lab, scratch } from '../support/lab.ts';

const RELEASED = join(PACKAGE_ROOT, 'test', 'released', '1');
const RETRACTED = '49jrix94zy7g';

function json(name: string) {
  return JSON.parse(readFileSync(join(RELEASED, name), 'utf8'));
}

const published: Result[] = json('compat.json').results;
const submitted: Result[] = json('submission.json').results;

/** Reading a results folder writes an index into it, so each test has a copy. */
function copy() {
  const cwd = scratch();
  cpSync(RELEASED, cwd, { recursive: true });
  return cwd;
}

function idsOf(results: { id: string }[]) {
  return results.map(({ id }) => id).sort();
}

function historyOf(sent: Result[], results: string) {
  return [...new Set(sent.map(({ client }) => client.id))].flatMap((id) => history(id, { results }));
}

test('the results open whole', () => {
  const results = join(copy(), 'results');
  expect(verify({ results })).toMatchObject({ results: 12, damage: [] });
  const entries = historyOf(published, results);
  expect(idsOf(entries)).toEqual(idsOf(published));
  expect(idsOf(entries.filter(({ retraction }) => retraction))).toEqual([RETRACTED]);
  for (const { id, traffic, caseHash } of published)
    expect(findResult(id, { results })).toMatchObject({ result: { traffic }, definition: { hash: caseHash } });

  const cells = idsOf(matrix({ results }));
  expect(cells).toEqual(expect.arrayContaining(idsOf(json('matrix.json').cells)));
  expect(cells).not.toContain(RETRACTED);
});

test('the lookup answers from the matrix', () => {
  const released = json('matrix.json');
  expect(released.cells).toHaveLength(10);
  for (const { id, client, case: caseId, transport, profile, status } of released.cells) {
    expect(supportIn(released, `${client.id}@${client.version}`, caseId, { transport, profile })).toMatchObject(
      status === 'test-failed' ? { status: 'unknown' } : { status, result: id, exact: true },
    );
  }
  expect(supportIn(released, { name: 'claude-code', version: '2.1.206' }, 'tools/call').status).toBe('supported');
});

test('the project file and the baseline load, and the gate holds a client to them', async () => {
  const cwd = copy();
  expect(await loadProject(join(cwd, 'mcp-lab.yaml'))).toMatchObject({ id: 'example' });
  expect(Object.keys(readBaseline(join(cwd, 'mcp-lab.baseline.yaml')).clients?.example ?? {})).toHaveLength(5);
  for (const name of ['client.mjs', 'settings.json'])
    cpSync(join(PACKAGE_ROOT, 'docs', 'example', name), join(cwd, name));
  expect(await lab(cwd, 'run')).toMatchObject({ status: 0, stdout: expect.stringContaining('passed on 5 cells') });
  writeFileSync(join(cwd, 'settings.json'), '{ "firstBlockOnly": true }');
  expect(await lab(cwd, 'run', '--case', 'results/multiple-blocks')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('results/multiple-blocks stdio: supported → partial'),
  });
});

describe.each([
  ['results', published],
  ['compat.json', published],
  ['submission.json', submitted],
])('%s', (name, sent) => {
  test.each([[[]], [['--own']]])('imports whole with the flags %j', async (flags) => {
    const results = join(scratch(), 'imported');
    const own = flags.length > 0;
    const { status, stdout, stderr } = await lab(copy(), 'import', name, '--results', results, ...flags);
    expect(status, stdout + stderr).toBe(0);

    // What another sender has retracted is left out. The lab's own comes with its retraction.
    const wanted = sent.filter(({ id }) => own || id !== RETRACTED);
    const entries = historyOf(wanted, results);
    expect(idsOf(entries)).toEqual(idsOf(wanted));
    expect(idsOf(entries.filter(({ retraction }) => retraction))).toEqual(
      idsOf(wanted).filter((id) => id === RETRACTED),
    );
    expect(entries.filter((entry) => entry.submitted)).toHaveLength(own ? 0 : wanted.length);
    expect(verify({ results })).toMatchObject({ results: wanted.length, damage: [] });
  });
});

test('compat.json imports whole where it was downloaded alone, without the screenshots', async () => {
  const cwd = scratch({ 'compat.json': readFileSync(join(RELEASED, 'compat.json')) });
  const imported = await lab(cwd, 'import', 'compat.json', '--own');
  expect(imported).toMatchObject({ status: 0, stderr: expect.stringContaining('without a screenshot') });
  expect(imported.stdout).toContain('Imported 12 results');
  expect((await lab(cwd, 'verify')).status).toBe(0);
  expect((await lab(cwd, 'import', 'results', '--results', 'again')).status).toBe(0);
});
