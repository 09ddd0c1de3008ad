import { spawn } from 'node:child_process';
import { browserOpener } from './programs.ts';

/** Does what it can. The caller prints the address too. */
export function openBrowser(url: string): void {
  const [file = '', ...args] = browserOpener();
  spawn(file, [...args, url], { stdio: 'ignore', detached: true, windowsHide: true })
    .on('error', () => {})
    .unref();
}
