// The site of the real results, read from disk in a real browser.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';
import { seriousViolations, useBrowser } from '../support/browser.ts';
import { lab } from '../support/lab.ts';

const out = mkdtempSync(join(tmpdir(), 'lab-site-'));
const at = (path: string) => `${pathToFileURL(out)}/${path}`;
const read = (path: string) => readFileSync(join(out, path), 'utf8');
const open = useBrowser();
const { cells } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'matrix.json'), 'utf8'));

beforeAll(async () => {
  expect(await lab(PACKAGE_ROOT, 'site', '--out', out, '--repository', 'https://example.com/lab')).toMatchObject({
    status: 0,
    stderr: '',
  });
}, 300_000);
afterAll(() => rmSync(out, { recursive: true, force: true }));

const visible = (page, selector: string, key: string) =>
  page
    .locator(`${selector}:visible`)
    .evaluateAll((all, name) => [...new Set(all.map((each) => each.dataset[name]))], key);

test('from the matrix to a cell to the message that proves it', async () => {
  const { page, seen } = await open(at('index.html?client=claude-code&q=tools/call'));
  await page.locator('td a[data-transport=stdio]:visible').first().click();
  expect(await page.locator('h1').innerText()).toContain('Call a tool: Claude Code');
  await page.locator('.steps li', { hasText: 'marker' }).getByRole('link').last().click();
  const proof = page.locator(':target');
  expect(await proof.innerText()).toContain('client → model');
  expect(await proof.locator('mark.marker').first().innerText()).toMatch(/^mk[0-9a-f]{20}$/);
  expect(await page.locator('.command').innerText()).toMatch(
    /^mcp-lab run --client claude-code@\S+ --case tools\/call --transport stdio$/,
  );
  const dispute = new URL(await page.getByRole('link', { name: 'prefilled issue' }).getAttribute('href'));
  expect(dispute.pathname).toBe('/lab/issues/new');
  expect(dispute.searchParams.get('body')).toContain('Status: supported');
  expect(seen.errors).toEqual([]);
  expect(seen.requests.filter((url) => !url.startsWith(at('')))).toEqual([]);
});

test('the filters narrow the matrix, and live in the URL', async () => {
  const { page } = await open(at('index.html'));
  expect(await visible(page, 'thead th[data-client]', 'client')).toEqual(
    expect.arrayContaining(['claude-code', 'codex']),
  );
  expect(await page.locator('thead :is([data-client=go-sdk], [data-earlier], [data-unusual]):visible').count()).toBe(0);

  await page.locator('.menu summary').click();
  await page.getByRole('button', { name: 'Only SDKs' }).click();
  await page.keyboard.press('Escape');
  await page.selectOption('[name=group]', 'version');
  await page.selectOption('[name=transport]', 'http');
  await page.selectOption('[name=protocol]', '2025-06-18');
  await page.selectOption('[name=status]', 'supported');
  await page.reload();
  expect(page.url()).toContain('group=version&transport=http&protocol=2025-06-18&status=supported&client=');
  expect(await visible(page, 'thead th[data-client]', 'client')).toContain('go-sdk');
  expect(await visible(page, 'tr[data-group]', 'group')).toEqual(['version']);
  expect(await visible(page, 'td a.status', 'transport')).toEqual(['http']);
  expect(await visible(page, 'td a.status', 'protocol')).toEqual(['2025-06-18']);

  await page.fill('[name=q]', 'no such feature');
  expect(await page.getByText('No feature matches').isVisible()).toBe(true);
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect.poll(() => page.url()).toBe(at('index.html'));
});

test('it reads without JavaScript, and an empty cell says so', async () => {
  const { page } = await open(at('index.html'), { javaScriptEnabled: false });
  const row = page.locator('tr', { hasText: 'requests/elicitation-form' });
  expect(await row.locator('td:visible').first().innerText()).toBe('Not tested');
  await page.getByRole('link', { name: /clients on one page/ }).click();
  expect(await page.locator('thead th[data-client=go-sdk]').first().isVisible()).toBe(true);
});

test('a transport that one client lacks reads Not tested, and is no match for its filter', async () => {
  const { page } = await open(at('index.html?client=codex&q=tools/call'));
  const row = page.locator('tr[data-search^="tools/call "]');
  expect(await row.locator('td:visible').innerText()).toMatch(/stdio.*http\s+Not tested\s+sse$/s);
  await page.selectOption('[name=transport]', 'sse');
  expect(await row.isVisible()).toBe(false);
  await page.selectOption('[name=status]', 'untested');
  expect(await row.locator('td:visible').innerText()).toMatch(/^Not tested\s+sse$/);
});

test.each(['index.html', 'compare.html'])('%s names a client in its address that it does not know', async (path) => {
  const { page } = await open(at(`${path}?client=crush,<b>acme`));
  expect(await page.locator('.notice:visible').innerText()).toContain('Nothing is known of <b>acme');
});

test('the comparison calls safe exactly what the data does', async () => {
  const { page } = await open(at('compare.html?client=crush'));
  const version = await page
    .locator('[data-limit] li[data-client=crush] a')
    .first()
    .getAttribute('href')
    .then((href) => cells.find(({ id }) => href.includes(id)).client.version);
  const own = cells.filter(
    ({ client, profile }) => client.id === 'crush' && client.version === version && profile === 'default',
  );
  const safe = own.filter(({ status, flaky, caveats }) => status === 'supported' && !flaky && caveats.length === 0);
  expect(await page.locator('[data-safe=true]:visible').count()).toBe(safe.length);

  const tightest = page.locator('[data-limit="tools/description-length"] [data-tightest]');
  expect(await tightest.innerText()).toMatch(/^≥/);
  await page.getByLabel('Claude Code').check();
  expect(await tightest.innerText()).toMatch(/^[\d,]+ characters$/);
  expect(await page.locator('[data-tightest]').allInnerTexts()).not.toContain('0 characters');
  const blockers = await page.locator('.blockers:visible').allInnerTexts();
  expect(blockers.filter((line) => !/Claude Code|Crush/.test(line))).toEqual([]);
  await page.getByRole('button', { name: 'None' }).click();
  expect(await page.locator('[data-safe]:visible').count()).toBe(0);
});

const withSchema = cells.find(({ case: id, status }) => id.startsWith('schema/') && status !== 'supported');
const KINDS = [
  'index.html?group=tools',
  'features/tools/name-length.html',
  'clients.html',
  'clients/crush.html',
  `runs/${withSchema.client.id}/${withSchema.run}.html`,
  `tests/${withSchema.id}.html`,
  'changes.html',
  'compare.html?client=codex,crush',
  'method.html',
  'downloads.html',
];

test.each(KINDS)('%s has no serious violation, wide and light or narrow and dark', async (path) => {
  const { page } = await open(at(path));
  // The checker takes minutes to walk the thousands of cells that a filter hides, and then ignores them.
  await page.evaluate(() => {
    for (const each of document.querySelectorAll(':is(tr, td, th, li)[hidden]')) each.remove();
  });
  expect(await seriousViolations(page)).toEqual([]);
  await page.setViewportSize({ width: 375, height: 740 });
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await seriousViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  expect(
    await page
      .locator('.scroll')
      .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length),
  ).toBe(0);
});

test('no link is broken, and every file can be reached from the matrix', () => {
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter(
    (each) => each.isFile() && !each.name.startsWith('.'),
  );
  const reached = new Set(['index.html']);
  const [anchors, wanted] = [new Set<string>(), new Set<string>()];
  for (const path of reached) {
    const text = path.endsWith('.gz') ? '' : read(path);
    if (!path.endsWith('.html')) continue;
    for (const [, id] of text.matchAll(/ id="([^"]*)"/g)) anchors.add(Buffer.from(`${path}#${id}`).toString());
    for (const [, file, hash] of text.matchAll(/ (?:href|src)="(?!https?:)([^"?#]*)[^"#]*(#[^"]*)?"/g)) {
      const target = file ? posix.join(posix.dirname(path), file) : path;
      reached.add(target);
      if (hash) wanted.add(Buffer.from(target + hash).toString());
    }
  }
  expect([...wanted].filter((link) => !anchors.has(link))).toEqual([]);
  expect(reached.size).toBe(files.length);
});

test('the matrix page is under 300 KB compressed, and the downloads are the published files', () => {
  const parts = ['index.html', 'assets/site.css', 'assets/filters.js', 'assets/icon.svg'];
  expect(parts.reduce((bytes, path) => bytes + gzipSync(read(path)).length, 0)).toBeLessThan(300_000);
  expect(read('matrix.json') === readFileSync(join(PACKAGE_ROOT, 'matrix.json'), 'utf8')).toBe(true);
});
