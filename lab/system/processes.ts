// Finding and ending the processes that the lab started.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { codeOf } from '../util/errors.ts';
import { LINUX, WINDOWS } from './platform.ts';

/** Spawn options that give a child a process group of its own, where the system has them. */
export const OWN_GROUP = { detached: !WINDOWS, windowsHide: true } as const;

/** Asks a process that the lab started, and its group, to end. Windows has no way to ask. */
export function terminateGroup(pid: number): void {
  if (WINDOWS) killGroup(pid);
  else kill(-pid, 'SIGTERM');
}

/** Ends a process that the lab started, with all that it started in turn. */
export function killGroup(pid: number): void {
  if (WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
  else kill(-pid);
}

export function kill(pid: number, signal = 'SIGKILL'): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

export function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** Empty for a process that is changing its program or has just ended, and undefined for another user's. */
function environmentOf(pid: number): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'utf8');
  } catch (error) {
    return codeOf(error) === 'EACCES' ? undefined : '';
  }
}

/**
 * On Linux, the processes no older than this one that carry a variable which only the lab gave out. `unsure` says that
 * one showed no environment at all, so that a later look may find more.
 */
export function carriersOf(variable: string): { carriers: number[]; unsure: boolean } {
  const table = LINUX ? processTable() : [];
  const since = Number(table.find(({ pid }) => pid === process.pid)?.started ?? 0);
  const seen = table
    .filter(({ started }) => Number(started) >= since)
    .map(({ pid, group }) => ({ pid, group, environment: environmentOf(pid) }));
  return {
    carriers: seen.filter(({ environment }) => environment?.split('\0').includes(variable)).map(({ pid }) => pid),
    // The kernel's own threads have no environment, and no group.
    unsure: seen.some(({ environment, group }) => environment === '' && group !== 0),
  };
}

function processIds(): number[] {
  return LINUX ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
}

/** The processes that bear the mark of a `ProcessTree`. */
export function bearersOf(mark: string): number[] {
  return processIds().filter((pid) => /^Max file locks +\S+ +(\d+)/m.exec(procFile(pid, 'limits'))?.[1] === mark);
}

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  started: string;
}

/** A row of the process table: the id, state, parent and group, and then the words of the start time. */
function rowFromProc(pid: number): (string | undefined)[] {
  // The program's name comes first, in brackets, and may hold spaces.
  const afterName = procFile(pid, 'stat').replace(/^.*\) /s, '');
  const fields = afterName.split(' ');
  return [String(pid), ...fields.slice(0, 3), fields[19]];
}

function rowsFromPs(): string[][] {
  const printed = spawnSync('ps', ['-Ao', 'pid=,state=,ppid=,pgid=,lstart='], { encoding: 'utf8' }).stdout ?? '';
  return printed.split('\n').map((line) => line.trim().split(/\s+/));
}

/** The living processes. On Windows there is no need of it, since `killGroup` follows the tree. */
export function processTable(): ProcessEntry[] {
  if (WINDOWS) return [];
  const rows = LINUX ? processIds().map(rowFromProc) : rowsFromPs();
  return rows
    .filter(([, state]) => state && !state.startsWith('Z'))
    .map(([pid, , parent, group, ...started]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started: started.join(' '),
    }));
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
  return !/^State:\s+Z/m.test(procFile(pid, 'status'));
}
