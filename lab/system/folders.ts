import { closeSync, fsyncSync, openSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { WINDOWS } from './platform.ts';

export function cacheDir(): string {
  const { MCP_LAB_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (MCP_LAB_CACHE) return resolve(MCP_LAB_CACHE);
  const usual = process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
  return join((WINDOWS ? LOCALAPPDATA : XDG_CACHE_HOME) || usual, 'mcp-compat-lab');
}

/** Where tests get their folders. A socket's whole path must fit in about 100 bytes. */
export function scratchParent(): string {
  return WINDOWS || Buffer.byteLength(tmpdir()) <= 64 ? tmpdir() : '/tmp';
}

export function socketAddress(testDir: string): string {
  return WINDOWS ? `\\\\.\\pipe\\${basename(dirname(testDir))}-${basename(testDir)}` : join(testDir, 's');
}

/** An address that is the same whenever it is asked for with this folder. What a crash left of it is removed. */
export function lastingSocketAddress(folder: string): string {
  if (WINDOWS) return socketAddress(folder);
  const near = socketAddress(folder);
  const address = Buffer.byteLength(near) <= 100 ? near : `/tmp/mcp-lab-${basename(folder)}.socket`;
  rmSync(address, { force: true });
  return address;
}

/** Makes a new file's name durable. Windows cannot open a folder, and does not need to. */
export function flushFolder(folder: string): void {
  if (WINDOWS) return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
