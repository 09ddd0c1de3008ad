import { join } from 'node:path';
import { auth, type OAuthClientProvider } from '@modelcontextprotocol/sdk/client/auth.js';
import { expect, test } from 'vitest';
import { seriousViolations, useBrowser } from '../support/browser.ts';
import { jsonLines, lab, scratch } from '../support/lab.ts';
import { desktopClient, manualSession } from '../support/manual-session.ts';

const open = useBrowser();

test('an operator signs in on a consent page, and the site shows the sequence', async () => {
  const cwd = scratch();
  const { url } = await manualSession(cwd, 'other', '--transport', 'http', '--case', 'auth/resource-parameter');
  const { page } = await open(url);
  const copy = async (label: string) =>
    (await page.getByRole('button', { name: `Copy: ${label}` }).getAttribute('data-copy')) ?? '';
  const serverUrl = await copy('What to enter');
  for (const field of ['client', 'version', 'operator']) await page.locator(`[name=${field}]`).fill('test');
  await page.getByRole('button', { name: 'Start the first case' }).click();
  const prompt = await copy('The prompt');

  // Any page of this test's own will do for a callback: only its address is read.
  const redirectUrl = new URL('/callback', url).href;
  const kept: Record<string, never> = {};
  const keep = (name: string) => (value: unknown) => void Object.assign(kept, { [name]: value });
  const provider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: { redirect_uris: [redirectUrl] },
    clientInformation: () => kept.client,
    saveClientInformation: keep('client'),
    tokens: () => kept.tokens,
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.verifier as never,
    saveCodeVerifier: keep('verifier'),
    redirectToAuthorization: keep('address'),
  };
  await auth(provider, { serverUrl });
  const { page: consent } = await open(String(kept.address));
  expect(await seriousViolations(consent)).toEqual([]);
  await consent.getByRole('button', { name: 'Allow' }).click();
  await consent.waitForURL(/callback/);
  await auth(provider, { serverUrl, authorizationCode: new URL(consent.url()).searchParams.get('code') ?? '' });
  const token = (await provider.tokens())?.access_token;
  const desktop = await desktopClient(serverUrl, {}, { authorization: `Bearer ${token}` });
  await page.locator('[name=answer]').fill(await desktop.obey(prompt));
  await page.getByRole('button', { name: 'Finish with' }).click();
  expect(await page.locator('#last').innerText()).toContain('Supported');

  const [result] = jsonLines((await lab(cwd, 'history', 'test', '--json')).stdout);
  await lab(cwd, 'site');
  await page.goto(`file://${join(cwd, 'site', 'tests', `${result?.id}.html`)}`);
  expect((await page.locator('.sign-in a').allInnerTexts()).join()).toMatch(
    /metadata,Register,.*Authorize,.*Get a token,Call the tool$/,
  );
  expect(await page.content()).not.toContain(token);
  expect(await seriousViolations(page)).toEqual([]);
}, 180_000);
