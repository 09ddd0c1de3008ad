// Drives the built command line as a user would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Result } from '../../lab/store/result.ts';
import { compiled } from '../../lab/system/paths.ts';

export const MAIN = compiled('lab', 'cli', 'main.ts');

/** A folder that lasts for one test, with these files in it. */
export function scratch(files: Record<string, string | Buffer> = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'lab-test-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

export function jsonLines<T = Result>(text: string): T[] {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export function start(cwd: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd, env: { ...process.env, ...env }, detached: true });
  const seen = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      seen[stream] += text;
    });
  }
  return { child, seen, done: once(child, 'close').then(([status]) => ({ status, ...seen })) };
}

export function lab(cwd: string, ...args: string[]) {
  return start(cwd, args).done;
}

export function reference(...switches: string[]) {
  return [`"${process.execPath}"`, `"${compiled('test', 'reference-client', 'main.ts')}"`, ...switches].join(' ');
}

/** The one result of running a command on one case. */
export async function resultOf(cwd: string, command: string, id = 'tools/call', ...more: string[]) {
  const { status, stdout, stderr } = await lab(cwd, 'run', '--command', command, '--case', id, '--json', ...more);
  const results = jsonLines(stdout);
  if (status !== 0 || results.length !== 1) throw new Error(`Status ${status}, ${results.length} results: ${stderr}`);
  return results[0] as Result;
}

/** A client as a script, with the relay started as `server` and its `ask` list at hand. */
export function scripted(body: string) {
  return `
    import { spawn } from 'node:child_process';
    import fs from 'node:fs';
    const { command, args } = JSON.parse(fs.readFileSync(process.env.MCP_LAB_CONFIG, 'utf8')).mcpServers.fx;
    const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] });
    server.stdin.on('error', () => {});
    const ask = JSON.parse(process.env.MCP_LAB_ASK);
    const _meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {} };
    const line = (method, params = {}) => JSON.stringify({ jsonrpc: '2.0', id: method, method, params: { _meta, ...params } }) + '\\n';
    const request = (method, params) => new Promise((resolve) => {
      server.stdout.once('data', (data) => resolve(JSON.parse(data).result));
      server.stdin.write(line(method, params));
    });
    ${body}
    server.stdin.end();`;
}
