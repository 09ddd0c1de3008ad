import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { WINDOWS } from './platform.ts';
import { findProgram } from './programs.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Where Chrome is installed on the systems that do not put it on PATH. */
const PLACES = WINDOWS
  ? ['C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe']
  : ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

export const CHROMIUM_REMEDY =
  'Install Chromium or Chrome, run "npx playwright-core install chromium", or set MCP_LAB_CHROMIUM.';

/** The setting; or else a browser on PATH or in its usual place; or else the one that Playwright downloaded. */
export function findChromium(): string | undefined {
  const chosen = process.env.MCP_LAB_CHROMIUM;
  if (chosen) return existsSync(chosen) ? chosen : undefined;
  const found = [...NAMES, ...PLACES].map((name) => findProgram(name)).find(Boolean);
  if (found) return found;
  const playwright: typeof import('playwright-core') = createRequire(import.meta.url)('playwright-core');
  return [playwright.chromium.executablePath()].find(existsSync);
}
