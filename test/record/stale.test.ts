import { join } from 'node:path';
import { expect, test } from 'vitest';
import { experimentHash, judgingHash } from '../../lab/catalogue/hashes.ts';
import { buildSite, changedHashes, history, loadCases, loadClients, matrix, rejudge, verify } from '../../lab/index.ts';
import { HARNESS_REVISIONS } from '../../lab/model/revisions.ts';
import { supportIn } from '../../lab/publish/support/index.ts';
import { lab } from '../support/lab.ts';
import { filesOf, rewriteResults } from '../support/stored.ts';
import { labWithCase, TOO_STRICT } from './lab-with-case.ts';

const OTHER_SERVER = { description: 'Says something else.' };

test("a change to a case's server leaves its cell visible and stale, until --missing replaces it", async () => {
  const { dir, results, options, run, edit, command, read } = labWithCase();
  const [old] = await run();
  const before = filesOf(results);
  edit({ ...OTHER_SERVER, ...TOO_STRICT });
  const stale = { status: 'supported', stale: true, staleReason: expect.stringContaining('what the case serves') };
  expect(matrix(options)).toMatchObject([{ id: old.id, ...stale }]);
  expect((await command('matrix')).stdout).toMatch(/supported.*\(stale\)/);
  buildSite({ ...options, out: join(dir, 'site') });
  expect((await command('history', 'acme')).stdout).toMatch(/ stale\. Changed since it was run: [^;]*\.\n/);
  expect((await command('report', old.id)).stdout).toContain('This result is stale');
  expect(supportIn(JSON.parse(read('site', 'matrix.json')), 'acme', 'my/text')).toMatchObject(stale);
  expect(read('site', 'tests', `${old.id}.html`)).toContain('Stale. Changed since it was run');

  // The new steps were written for the new server, and must not judge the old recording.
  expect(rejudge(options)).toMatchObject({ judged: 1, corrected: [], confirmed: 0 });
  expect(filesOf(results)).toEqual(before);

  const [fresh] = await run('1.0.0', '--missing');
  expect(matrix(options)).toMatchObject([{ id: fresh.id, status: 'partial', stale: false, flaky: false }]);
  expect(await run('1.0.0', '--missing')).toEqual([]);
  expect(filesOf(results)).toMatchObject(before);
});

test.each([
  ['expect', { expect: [{ reaches: 'other' }] }, 'judging'],
  ['given', { given: [{ request: 'ping' }] }, 'judging'],
  ['a check', { uses: { fixture: 1, 'check:some': 2 } }, 'judging'],
  ['ask', { ask: [] }, 'experiment'],
  ['server', { server: {} }, 'experiment'],
  ['client', { client: { twice: true } }, 'experiment'],
  ['timeout', { timeout: 5 }, 'experiment'],
  ['the fixture', { uses: { fixture: 99 } }, 'experiment'],
  ['revisions', { revisions: ['2025-06-18'] }, 'experiment judging'],
])('a change to %s changes the right hash', (_name, change, changed) => {
  const was = { ...loadCases({ patterns: ['tools/call'] })[0].test, uses: { fixture: 1 } };
  const is = { ...was, ...change };
  const found = [
    experimentHash(was) !== experimentHash(is) && 'experiment',
    judgingHash(was) !== judgingHash(is) && 'judging',
  ];
  expect(found.filter(Boolean).join(' ')).toBe(changed);
});

test.each([
  ['stand-in', 'policy', 'how the stand-in model answers'],
  ['stand-in', 'capture', "what is kept of the model's requests"],
  ['live', 'prompts', 'the wording of the prompt'],
  ['live', 'policy', undefined],
  ['none', 'capture', undefined],
])('with a model that is %s, another %s makes a cell stale only where it took part', async (mode, part, reason) => {
  const { results, options, run } = labWithCase();
  expect(await run()).toMatchObject([{ harness: HARNESS_REVISIONS }]);
  rewriteResults(results, (each) => ({
    ...each,
    model: { mode, name: null },
    harness: { ...each.harness, [part]: 0 },
  }));
  expect(matrix(options)[0].staleReason).toBe(reason && `Changed since it was run: ${reason}.`);
});

test('a changed driver makes a cell stale, and an appended record can say that it changed nothing', async () => {
  const { results, options, run, command } = labWithCase();
  await run();
  const { id, driverHash } = loadClients()[0];
  rewriteResults(results, (result) => ({ ...result, client: { ...result.client, id, driverHash: 'a'.repeat(64) } }));
  expect(matrix(options)).toMatchObject([{ stale: true, staleReason: expect.stringContaining('driver') }]);
  expect((await command('equate')).stdout).toContain(`aaaaaaaaaaaa  ${driverHash.slice(0, 12)}  the client's driver`);

  const pair = ['equate', 'aaaaaa', driverHash.slice(0, 12)];
  expect(await command(...pair)).toMatchObject({ status: 2, stderr: expect.stringContaining('--reason') });
  expect((await command('equate', 'bbbbbb', driverHash, '--reason', 'No.')).status).toBe(2);
  expect((await command(...pair, '--reason', 'A flag was renamed.')).status).toBe(0);
  expect([matrix(options), changedHashes(options), verify(options).damage]).toMatchObject([[{ stale: false }], [], []]);
});

test('once two forms of a server are declared equivalent, the steps of the new one judge the old recording', async () => {
  const { options, run, edit, command } = labWithCase();
  await run();
  edit({ ...OTHER_SERVER, ...TOO_STRICT });
  const [{ from, to }] = changedHashes(options);
  await command('equate', from, to, '--reason', 'Only a description.');
  rejudge(options);
  expect([matrix(options), verify(options).damage]).toMatchObject([[{ status: 'partial', stale: false }], []]);
  expect(await run('1.0.0', '--missing')).toEqual([]);
});

test('retract takes a client and a case, and leaves no earlier result in the cell', async () => {
  const { dir, options, run } = labWithCase();
  for (const version of ['1.0.0', '1.0.0', '2.0.0']) await run(version);
  const retract = (...args: string[]) => lab(dir, 'retract', ...args, '--reason', 'The host was wrong.');
  expect((await retract('--client', 'acme@1.0.0', '--case', 'my/*')).stdout).toContain('Retracted 2 results');
  expect(matrix(options)).toMatchObject([{ client: { version: '2.0.0' } }]);

  const [{ id }] = history('acme@2.0.0', options);
  for (const wrong of [
    [],
    [id, '--case', 'my'],
    ['--client', 'acme@1.0.0'],
    ['--case', 'tools/call'],
    ['--client', 'acmee'],
  ])
    expect((await retract(...wrong)).status, wrong.join(' ')).toBe(2);
  expect((await retract('--case', 'my')).stdout).toContain('Retracted 1 result');
  expect([matrix(options), verify(options).damage]).toEqual([[], []]);
});
