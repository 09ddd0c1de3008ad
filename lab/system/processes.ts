// Finding and ending the processes that the lab started.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { codeOf } from '../util/errors.ts';
import { LINUX, WINDOWS } from './platform.ts';
import { findProgram } from './programs.ts';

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

function procFile(pid: number | string, name: string): string {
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

/**
 * The same command, run so that all its descendants bear a mark. The mark is the hard limit on file locks, which Linux
 * hands down but does not enforce. It outlasts a new session and an emptied environment, and adds no variable.
 */
export function markedCommand(command: string[] | string, mark: string): string[] {
  const prlimit = LINUX ? findProgram('prlimit') : undefined;
  if (!prlimit || !/^Max file locks +\S+ +unlimited/m.test(procFile('self', 'limits'))) return [command].flat();
  return [prlimit, `--locks=${mark}`, '--', ...(typeof command === 'string' ? ['/bin/sh', '-c', command] : command)];
}

export function bearersOf(mark: string): number[] {
  return processIds().filter((pid) => /^Max file locks +\S+ +(\d+)/m.exec(procFile(pid, 'limits'))?.[1] === mark);
}

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  started: string;
}

/** The living processes. On Windows there is no need of it, since `killGroup` follows the tree. */
export function processTable(): ProcessEntry[] {
  const rows = LINUX
    ? processIds().map((pid) => {
        const fields = procFile(pid, 'stat')
          .replace(/^.*\) /s, '')
          .split(' ');
        return [String(pid), ...fields.slice(0, 3), fields[19]];
      })
    : (WINDOWS ? '' : (spawnSync('ps', ['-Ao', 'pid=,state=,ppid=,pgid=,lstart='], { encoding: 'utf8' }).stdout ?? ''))
        .split('\n')
        .map((line) => line.trim().split(/\s+/));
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
