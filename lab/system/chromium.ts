import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { CHROMIUM_PLACES, EXECUTABLE_SUFFIX } from './programs.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export const CHROMIUM_REMEDY =
  'Install Chromium or Chrome, run "npx playwright-core install chromium", or set MCP_LAB_CHROMIUM.';

/** The setting; or else a browser on PATH or in its usual place; or else the one that Playwright downloaded. */
export function findChromium(): string | undefined {
  const { MCP_LAB_CHROMIUM: chosen, PATH = '' } = process.env;
  if (chosen) return existsSync(chosen) ? chosen : undefined;
  const onPath = NAMES.flatMap((name) =>
    PATH.split(delimiter)
      .filter(Boolean)
      .map((folder) => join(folder, name + EXECUTABLE_SUFFIX)),
  );
  const found = [...onPath, ...CHROMIUM_PLACES].find(existsSync);
  if (found) return found;
  const playwright: typeof import('playwright-core') = createRequire(import.meta.url)('playwright-core');
  return [playwright.chromium.executablePath()].find(existsSync);
}
