import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { describe, expect, test } from 'vitest';
import { capabilities } from '../../clients/_shared/host-answers.ts';
import { caseFiles, loadCase } from '../../lab/catalogue/load.ts';
import { loadClient, loadClients } from '../../lab/drivers/load.ts';
import { loadNotes } from '../../lab/drivers/notes.ts';
import { reportsError } from '../../lab/harness/surfaces/reported-error.ts';
import { idleCall } from '../../lab/model/own-tools.ts';
import { identitiesIn } from '../../lab/publish/identities.ts';
import { supportIn } from '../../lab/publish/support/index.ts';
import { obstacleFor } from '../../lab/runner/applicability.ts';
import { PATHS } from '../../lab/site/paths.ts';
import { releaseAfter } from '../../lab/store/current-hashes.ts';
import { cell } from '../support/cells.ts';
import { jsonLines, lab, reference, scratch } from '../support/lab.ts';
import { rewriteResults } from '../support/stored.ts';

const files = caseFiles();
const ids = [...files.keys()];
const obstacle = (client: string, id: string, profile = 'default') =>
  obstacleFor(loadCase(id, files.get(id)), loadClient(client, profile).driver, profile);

describe('what a host decides', () => {
  const sdks = loadClients().flatMap(({ id, driver }) => (driver.kind === 'sdk' ? id : []));

  test.each([...sdks, 'vercel-ai', 'openai-agents'])('%s is not blamed for a recovery that its host omits', (id) => {
    for (const each of ['http/session-expiry', 'stdio/crash-recovery', 'http/legacy-sse-fallback'])
      expect(obstacle(id, each)).toContain('application');
  });

  test.each(['mastra', 'langchain', 'claude-code'])('%s connects by itself, and so is tested on it', (id) => {
    expect(obstacle(id, 'http/session-expiry')).toBeUndefined();
  });

  test.each([
    ['mastra', 'extensions/tasks'],
    ['typescript-sdk-v2', 'lifecycle/progress-extends-timeout'],
    ['langchain', 'results/embedded-text'],
    ['vercel-ai', 'http/redirect-307'],
    ['openai-agents', 'results/structured-only'],
  ])('%s runs %s with its setting and without, and says so', (client, id) => {
    expect([obstacle(client, id), obstacle(client, id, 'opt-in')]).toEqual([undefined, undefined]);
    const note = loadNotes(loadClient(client).source, ids).find(({ cases }) => picomatch.isMatch(id, cases));
    expect(note?.text).toContain('profile opt-in');
  });

  test('a client whose first turn does not wait for the server is given another', () => {
    const own = [{ name: 'read', inputSchema: { required: ['path'] } }];
    expect(idleCall(own)).toBeUndefined();
    expect(idleCall(own, loadClient('opencode-v2').driver.model.idle)).toEqual({ name: 'read', input: { path: '.' } });
  });

  test.each(['mastra', 'typescript-sdk-v1', 'typescript-sdk-v2'])(
    '%s is asked for defaults only with its setting',
    (id) => {
      expect(obstacle(id, 'requests/elicitation-defaults')).toContain('applyDefaults');
      expect(obstacle(id, 'requests/elicitation-defaults', 'opt-in')).toBeUndefined();
    },
  );

  test('defaults are filled in only where that is asked for', () => {
    expect([false, true].map((on) => capabilities(on).elicitation.form)).toEqual([{}, { applyDefaults: true }]);
  });

  test.each(loadClients())('every profile of $id names its cases', ({ driver }) => {
    expect(Object.values(driver.profiles ?? {}).filter(({ cases }) => !cases)).toEqual([]);
  });
});

describe('a failing exit', () => {
  const refusal = 'Exiting due to command result that is not supported in non-interactive mode.';
  const reports = (id: string, stderr: string) =>
    reportsError(loadClient(id).driver.reportedError, { stdout: '', stderr });

  test("is a report where it has the client's sentence, in any colour", () => {
    expect(reports('gemini-cli', `Warning: no colours.\n\u001b[31m${refusal}\u001b[0m\n`)).toBe(true);
    expect(reports('qwen-code', 'Received an empty or invalid prompt response from the server.\n')).toBe(true);
  });

  test.each([
    'An unexpected critical error occurred',
    `${refusal}\nError: write EPIPE\n\nNode.js v22.1.0`,
    `${refusal}\nTypeError: Cannot read properties of undefined`,
    `${refusal}\nerror: undefined is not an object (evaluating 'i.map')`,
    `${refusal}\npanic: runtime error`,
  ])('is a crash with %j', (stderr) => {
    expect(reports('gemini-cli', stderr)).toBe(false);
  });

  test('is a crash for a client that has no such sentence', () => {
    expect(reports('cline', refusal)).toBe(false);
  });
});

describe('an old release', () => {
  test('is one before the newest that its driver knows', () => {
    const versions = ['0.46.1', '0.96.1', '0.100.0'];
    expect(versions.map((version) => releaseAfter({ id: 'crush', version }))).toEqual(['0.96.1', undefined, undefined]);
    expect(releaseAfter({ id: 'claude-code', version: '0.1.0' })).toBeUndefined();
  });

  test('is told from the next line, which sends the same name, by its version', () => {
    const of = (id: string, version: string) =>
      cell(version, 'supported', { client: { id, version }, clientInfo: { name: 'acme', version } });
    const cells = [of('acme', '1.9.0'), of('acme-v2', '2.2.0')];
    const ask = (version?: string) =>
      supportIn({ clients: identitiesIn(cells), cells }, { name: 'acme', version }, 'tools/call');
    expect([ask('1.20.0'), ask('2.3.0'), ask()]).toMatchObject([
      { client: 'acme' },
      { client: 'acme-v2' },
      { status: 'unknown' },
    ]);
  });

  test('is shown as old wherever its cells are', { timeout: 300_000 }, async () => {
    const dir = scratch();
    await lab(dir, 'run', '--command', reference(), '--case', 'tools/call');
    rewriteResults(join(dir, 'results'), (result) => ({
      ...result,
      client: { ...result.client, id: 'crush', version: '0.46.1' },
    }));
    expect((await lab(dir, 'matrix')).stdout).toContain('0.46.1, old (newest 0.96.1)');
    expect(jsonLines((await lab(dir, 'matrix', '--json')).stdout)).toMatchObject([{ newestRelease: '0.96.1' }]);
    expect((await lab(dir, 'list', 'clients')).stdout).toMatch(/crush +0\.46\.1, old \(newest 0\.96\.1\)/);
    await lab(dir, 'export');
    const matrix = JSON.parse(readFileSync(join(dir, 'matrix.json'), 'utf8'));
    expect(supportIn(matrix, 'crush', 'tools/call')).toMatchObject({ version: '0.46.1', newestRelease: '0.96.1' });
    await lab(dir, 'site', '--out', 'site');
    const page = readFileSync(join(dir, 'site', PATHS.client('crush')), 'utf8');
    expect(page).toContain('old release, newest 0.96.1');
    expect(page).toContain('https://www.npmjs.com/package/@charmland/crush/v/0.96.1');
  });
});
