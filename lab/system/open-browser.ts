import { spawn } from 'node:child_process';

/** Opens an address with the program in BROWSER, or else the default browser. A failure passes, as callers print it too. */
export function openBrowser(url: string): void {
  const { BROWSER } = process.env;
  // `open` would take the program for the name of an application on macOS.
  if (BROWSER) {
    spawn(BROWSER, [url], { stdio: 'ignore', detached: true, windowsHide: true })
      .on('error', () => {})
      .unref();
    return;
  }
  import('open').then(({ default: open }) => open(url)).catch(() => {});
}
