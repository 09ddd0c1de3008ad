// A client with a web interface. Its host, built on clients/_shared/web-host.ts, works the page and then exits.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FatalFault } from '../../../fixture-server/protocol/recorder.ts';
import { CHROMIUM_REMEDY, findChromium } from '../../system/chromium.ts';
import type { Sandbox } from '../../system/workspace.ts';
import { clip } from '../../util/text.ts';
import { startProcess } from './headless.ts';
import type { Surface } from './surface.ts';

/** The status with which a host says that it could not work the page. */
const HOST_FAULT = 3;

function screenshotPath({ dir }: Sandbox): string {
  return join(dir, 'screenshot.png');
}

function hostFault(stderr: string): FatalFault {
  const said = clip(stderr.trim().split('\n').at(-1) ?? '', 300);
  return { cause: 'lab-error', detail: `The lab's host could not work the page: ${said}` };
}

export const web: Surface = {
  lacking: () => (findChromium() ? undefined : `Chromium. ${CHROMIUM_REMEDY}`),

  variables({ sandbox, hidden: { paths, userName } }) {
    const chromium = findChromium();
    if (!chromium) throw new Error('Chromium is no longer there.');
    // A path such as "/" is part of too much else.
    const longPaths = paths.map(([path]) => path).filter((path) => path.length > 3);
    return {
      MCP_LAB_CHROMIUM: resolve(chromium),
      MCP_LAB_SCREENSHOT: screenshotPath(sandbox),
      MCP_LAB_HIDDEN: JSON.stringify(userName ? [...longPaths, userName] : longPaths),
    };
  },

  start(launch, context, stops) {
    const host = startProcess(launch, context, stops);
    return {
      ...host,
      async capture() {
        const captured = await host.capture();
        const { status } = await host.exited;
        const file = screenshotPath(context.sandbox);
        return {
          ...captured,
          fault: status === HOST_FAULT ? hostFault(captured.output.stderr) : undefined,
          screenshot: existsSync(file) ? readFileSync(file) : undefined,
        };
      },
    };
  },
};
