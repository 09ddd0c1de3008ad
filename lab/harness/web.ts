// The lab's side of a client with a web interface. The other side is clients/_shared/web-host.ts.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Driver } from '../../clients/_shared/driver.ts';
import type { FatalFault } from '../../fixture-server/protocol/recorder.ts';
import { MissingToolchain } from '../drivers/installers/installer.ts';
import type { Private } from '../recording/redact.ts';
import { screenshotProblem } from '../store/screenshots.ts';
import type { Exit } from '../system/child.ts';
import { CHROMIUM_REMEDY, findChromium } from '../system/chromium.ts';
import type { Sandbox } from '../system/workspace.ts';
import { clip } from '../util/text.ts';
import type { ClientUnderTest } from './client-under-test.ts';

/** The status with which a host says that it could not work the page. */
const HOST_FAULT = 3;

function screenshotPath({ dir }: Sandbox): string {
  return join(dir, 'screenshot.png');
}

/** @throws MissingToolchain where the driver needs a browser, and there is none. */
export function chromiumFor({ surface }: Driver): string | undefined {
  if (surface !== 'web') return undefined;
  const found = findChromium();
  if (!found) throw new MissingToolchain(`it needs Chromium. ${CHROMIUM_REMEDY}`);
  return resolve(found);
}

export function webVariables(
  subject: ClientUnderTest,
  sandbox: Sandbox,
  { paths, userName }: Omit<Private, 'secrets'>,
): Record<string, string> {
  if (!subject.driver || !subject.chromium) return {};
  // A path such as "/" is part of too much else.
  const hidden = [...paths.map(([path]) => path).filter((path) => path.length > 3), ...(userName ? [userName] : [])];
  return {
    MCP_LAB_CHROMIUM: subject.chromium,
    MCP_LAB_SCREENSHOT: screenshotPath(sandbox),
    MCP_LAB_HIDDEN: JSON.stringify(hidden),
  };
}

/** A page that the host could not work is the lab's error, and no crash of the client. */
export function hostFault({ driver }: ClientUnderTest, { status }: Exit, stderr: string): FatalFault | undefined {
  if (driver?.surface !== 'web' || status !== HOST_FAULT) return undefined;
  const said = clip(stderr.trim().split('\n').at(-1) ?? '', 300);
  return { cause: 'lab-error', detail: `The lab's host could not work the page: ${said}` };
}

/** The picture that the host left, if it got that far. */
export function screenshotIn({ driver }: ClientUnderTest, sandbox: Sandbox): Buffer | undefined {
  const file = screenshotPath(sandbox);
  const bytes = driver?.surface === 'web' && existsSync(file) ? readFileSync(file) : undefined;
  return bytes && !screenshotProblem(bytes) ? bytes : undefined;
}
