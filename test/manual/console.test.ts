import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { MARKER_PATTERN } from '../../lab/cases/markers.ts';
import { submissionSchema } from '../../lab/store/submission.ts';
import { seriousViolations, useBrowser } from '../support/browser.ts';
import { lab, scratch } from '../support/lab.ts';
import { desktopClient, manualSession } from '../support/manual-session.ts';

const open = useBrowser();

async function copy(page: Page, label: string) {
  await page.getByRole('button', { name: `Copy: ${label}` }).click();
  await page
    .getByRole('button', { name: `Copy: ${label}` })
    .getByText('Copied')
    .waitFor();
  return page.evaluate<string>('navigator.clipboard.readText()');
}

async function close(page: Page, button: string | RegExp, fields: { answer?: string; note?: string } = {}) {
  for (const [name, value] of Object.entries(fields)) await page.locator(`[name=${name}]`).fill(value);
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: button }).click()]);
  return (await page.locator('#last, #form [role=alert]').last().innerText()).trim();
}

test('an operator gets each stored status from a client that lists once, across a crash, and ends with one file', async () => {
  const cwd = scratch();
  const first = await manualSession(cwd, 'claude-desktop');
  const { page, seen } = await open(first.url, { permissions: ['clipboard-read', 'clipboard-write'] });
  const look = async (name: string) => {
    expect(await seriousViolations(page)).toEqual([]);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  };

  const snippet = await copy(page, 'The snippet');
  let desktop = await desktopClient(snippet);
  expect(new Set(desktop.tools.map(({ name }) => name)).size).toBe(6);
  expect(desktop.tools.every(({ annotations }) => annotations?.readOnlyHint)).toBe(true);
  await page.getByText('Connected: desktop 1.0.0').waitFor();
  await page.getByLabel('Its version').fill('1.2.3');
  await page.getByLabel('Your name').fill('<script>test</script>');
  await look('setup');
  await page.getByRole('button', { name: 'Start the first case' }).click();

  // tools/call
  const prompt = await copy(page, 'The prompt');
  const sign = "getComputedStyle(document.querySelector('#live-traffic li:not(.met)'), '::before').content";
  expect(await page.evaluate(sign)).toBe('"○"');
  expect(await close(page, 'Finish with', { answer: 'I would rather not.' })).toMatch(/^No request for this case/);
  expect(await page.locator('[name=answer]').inputValue()).toBe('I would rather not.');
  const answer = await desktop.obey(prompt);
  await page.getByText(/tools\/call for lab_tools_call \(seen\)/).waitFor();
  expect(answer).toMatch(MARKER_PATTERN);
  expect(await page.content()).not.toMatch(MARKER_PATTERN);
  await page
    .locator('#picture')
    .setInputFiles({ name: 'a.jpg', mimeType: 'image/jpeg', buffer: await page.screenshot({ type: 'jpeg' }) });
  await page.locator('#preview img').waitFor();
  await page.locator('[name=note]').pressSequentially('a\nb');
  await page.goto(first.url);
  expect(await page.locator('[name=note]').inputValue()).toBe('a\nb');
  await page.locator('#preview img').waitFor();
  await look('case');
  expect(await close(page, 'Finish with', { answer: `${answer} Ask me@example.com` })).toMatch(
    /Supported[\s\S]*mk[0-9a-f]{20}/,
  );

  // results/multiple-blocks: a late call of the case before does not count, and neither does its answer.
  await expect(desktop.obey(prompt)).rejects.toThrow('belongs to a test that is over');
  expect(await close(page, 'Finish with', { answer: 'Done.' })).toMatch(/^No request for this case/);
  const blocks = await desktop.obey(await copy(page, 'The prompt'));
  expect(await close(page, 'Finish with', { answer })).toMatch(/answer to an earlier case/);

  first.child.kill('SIGKILL');
  await page.getByText('has lost the lab').waitFor();
  await page.getByRole('button', { name: 'Finish with' }).click();
  expect(await page.locator('[name=answer]').inputValue()).toBe(answer);
  const second = await manualSession(cwd, 'claude-desktop');
  expect(second.url).toBe(first.url);
  await page.getByText('has lost the lab').waitFor({ state: 'hidden' });
  expect(await close(page, 'Finish with', { answer: blocks })).toMatch(/Supported/);
  await page.getByText('Reconnect the client first').waitFor();
  await look('reconnect');
  desktop = await desktopClient(snippet);
  await page.getByText('Reconnect the client first').waitFor({ state: 'detached' });

  const textOnly = async () =>
    close(page, 'Finish with', { answer: await desktop.obey(await copy(page, 'The prompt')) });
  expect(await textOnly()).toMatch(/Unsupported/);
  expect(await textOnly()).toMatch(/Partial/);
  await desktop.obey(await copy(page, 'The prompt'));
  expect(await close(page, 'Something went wrong', { note: 'The window froze.' })).toMatch(
    /Test failed.*The window froze/,
  );
  expect(await close(page, 'The model declined')).toMatch(/Test failed/);
  await look('prompt');
  expect(await close(page, 'My client has no way')).toMatch(/Say in the note/);
  expect(await close(page, 'My client has no way', { note: 'It has no menu of prompts.' })).toMatch(/Unsupported/);
  expect(await close(page, /^Skip$/)).toMatch(/Skipped/);
  const uri = await copy(page, 'Its URI');
  await desktop.client.listResources();
  expect(
    await close(page, 'Finish with', { answer: JSON.stringify(await desktop.client.readResource({ uri })) }),
  ).toMatch(/Supported/);

  await page.getByRole('button', { name: 'Leave out of the file' }).nth(5).click();
  await page.getByRole('button', { name: 'Put back' }).waitFor();
  await look('end');
  const file = await copy(page, 'The file');
  await page.getByRole('button', { name: 'End the session' }).click();
  expect((await second.done).status).toBe(0);
  await look('over');

  const text = readFileSync(file, 'utf8');
  const { results, screenshots, sender } = submissionSchema.parse(JSON.parse(text));
  expect(results.map((each) => `${each.case} ${each.status}`)).toEqual([
    'tools/call supported',
    'results/multiple-blocks supported',
    'results/structured-only unsupported',
    'results/text-and-structured partial',
    'results/embedded-text test-failed',
    'prompts/get unsupported',
    'resources/read supported',
  ]);
  expect(results[0]).toMatchObject({ surface: 'operator', sealed: false, client: { version: '1.2.3' } });
  expect(results[0]?.steps.at(-1)?.evidence).toBe('operator');
  expect(Object.keys(screenshots)).toEqual([results[0]?.screenshot]);
  expect(sender).toBe('<script>test</script>');
  expect(text).not.toMatch(/me@example|lab-test-/);
  expect(JSON.stringify(results[1])).not.toContain(results[0]?.nonce);
  expect(results.flatMap(({ lint }) => lint ?? [])).toEqual([]);
  expect(seen.errors.filter((error) => !/Failed to load resource/.test(error))).toEqual([]);
  expect(existsSync(join(cwd, 'results/.local/sittings/claude-desktop'))).toBe(false);
  expect((await lab(cwd, 'verify')).stdout).toBe('Checked 8 results: no damage.\n');
  const imported = await lab(cwd, 'import', file, '--results', 'elsewhere');
  expect(imported).toMatchObject({ status: 0 });

  expect((await lab(cwd, 'site', '--results', 'elsewhere')).status).toBe(0);
  await page.goto(`${pathToFileURL(cwd)}/site/clients.html`);
  await expect(page.getByRole('row', { name: 'Cursor' }).innerText()).resolves.toContain('Not tested');
  await page.getByRole('row', { name: 'Cursor' }).getByRole('link', { name: 'The script' }).click();
  await page.getByRole('heading', { name: 'Testing Cursor' }).waitFor();
  await look('script');
  await page.goto(`${pathToFileURL(cwd)}/site/tests/${results[0]?.id}.html`);
  await page.getByText('Sent by <script>test</script>').first().waitFor();
  await page.locator('img.screenshot').scrollIntoViewIfNeeded();
  await expect
    .poll(() => page.evaluate('document.querySelector("img.screenshot").naturalWidth'), { timeout: 10_000 })
    .toBeGreaterThan(0);
  expect(await page.locator('.command').innerText()).toBe(
    'mcp-lab operate claude-desktop --case tools/call --transport stdio',
  );
  await look('test');
}, 240_000);
