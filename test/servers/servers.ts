// Servers for tests, written as a few lines on top of the kit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type AuditOptions, type AuditReport, audit } from '../../lab/index.ts';
import { scratch } from '../support/lab.ts';

const KIT = new URL('kit.mjs', import.meta.url).href;

/** `options` is the source of an object's fields. Each start of the server adds its id to a file. */
export function server(options = '', before = '') {
  const dir = scratch({
    'server.mjs': `import { spawn } from 'node:child_process';
      import fs from 'node:fs';
      import { inputs, never, refuse, serve, sleep, text, tool } from '${KIT}';
      const remember = (pid) => fs.appendFileSync(new URL('pids', import.meta.url), pid + '\\n');
      remember(process.pid);
      process.env.CALL_LOG = new URL('calls', import.meta.url).pathname;
      ${before};
      serve({ ${options} });`,
  });
  const lines = (name: string) =>
    existsSync(join(dir, name)) ? readFileSync(join(dir, name), 'utf8').trim().split('\n') : [];
  const stdio = [process.execPath, join(dir, 'server.mjs')];
  return {
    dir,
    stdio,
    line: stdio.map((word) => `"${word}"`).join(' '),
    calls: () => lines('calls'),
    pids: () => lines('pids').map(Number),
  };
}

export async function remote(options = '', transport = 'http', before = '') {
  const made = server(`transport: '${transport}', ${options}`, before);
  const child = spawn(process.execPath, made.stdio.slice(1), { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const [line] = await once(child.stdout, 'data');
  return { ...made, url: String(line).trim() };
}

export function audited(options = '', more: AuditOptions = {}, before = '') {
  return audit({ stdio: server(options, before).stdio, ...more });
}

/** The checks that did not pass. Speed is left out, because a busy machine decides it. */
export function faultsOf({ checks }: AuditReport) {
  const faulty = checks.filter(
    ({ id, outcome }) => id !== 'fast-enough' && (outcome === 'fail' || outcome === 'advisory'),
  );
  return Object.fromEntries(faulty.map(({ id, outcome }) => [id, outcome]));
}

export function checkOf({ checks }: AuditReport, id: string) {
  return checks.find((each) => each.id === id);
}
