// What the hosts of command-line tools share. Such a tool makes one request a start, so a host starts it once for each
// item of the ask list and passes on what it prints. Every start is a new connection, and nothing is tried twice.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { HostAsk, ListKind } from './ask.ts';

/** A listing, in the protocol's own form. */
export type CommandListing = Partial<Record<ListKind | 'resourceTemplates', { name: string; uri?: string }[]>>;

export interface Run {
  status: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export interface CommandLineTool {
  /** The arguments for one item, or nothing where the tool has no command for it. */
  argumentsFor(ask: HostAsk): string[] | undefined;
  /** What a listing that succeeded has printed. */
  listing(stdout: string): CommandListing;
  /** The error that a run with a failing status reported, or nothing where it reported none. */
  reported(run: Run): string | undefined;
}

const STDERR_WAIT_MS = 500;
/** Node ends its account of an uncaught exception with its version. */
const UNCAUGHT = /^Node\.js v\d/m;
/** A tool's last catch also reports the faults of its own code, as it would a server's error. */
const OWN_FAULT = /Cannot (read|set) properties of|is not (a function|defined|iterable)|Maximum call stack/;

/** The tool's script, and the arguments that the driver gives every start. */
const program = process.argv.slice(2);

async function start(words: string[]): Promise<Run> {
  const child = spawn(process.execPath, [...program, ...words], { stdio: ['ignore', 'pipe', 'pipe'] });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    stderr += chunk;
  });
  const ended = once(child.stderr, 'close');
  const [[status, signal], stdout] = await Promise.all([once(child, 'exit'), text(child.stdout)]);
  // A server that the tool has left running may hold its stderr open.
  await Promise.race([ended, delay(STDERR_WAIT_MS, undefined, { ref: false })]);
  child.stderr.destroy();
  process.stderr.write(stderr);
  return { status, signal, stdout, stderr };
}

/** The host ends as the tool did. */
function endWith({ status, signal, stdout }: Run): void {
  process.stdout.write(stdout);
  if (signal) console.error(`Error: the tool was ended by ${signal}.`);
  process.exitCode = status ?? 1;
}

function errorOf(tool: CommandLineTool, run: Run): string | undefined {
  const error = run.signal || UNCAUGHT.test(run.stderr) ? undefined : tool.reported(run);
  return error && !OWN_FAULT.test(error) ? error : undefined;
}

/** Like a user, a host that has asked for a list goes on only with what the tool showed in it. */
function wasShown({ call, prompt, read }: HostAsk, lists: Map<ListKind, CommandListing>): boolean {
  const allows = (kind: ListKind, key: 'name' | 'uri', value: string): boolean =>
    !lists.has(kind) || lists.get(kind)?.[kind]?.some((item) => item[key] === value) === true;
  if (call !== undefined) return allows('tools', 'name', call);
  if (prompt !== undefined) return allows('prompts', 'name', prompt);
  if (read === undefined) return true;
  if (lists.has('templates')) return Boolean(lists.get('templates')?.resourceTemplates?.length);
  return allows('resources', 'uri', read);
}

export async function host(tool: CommandLineTool): Promise<void> {
  // Outside a test, the lab only asks for the version.
  if (!process.env.MCP_LAB_ASK) return endWith(await start([]));

  const lists = new Map<ListKind, CommandListing>();
  for (const ask of JSON.parse(process.env.MCP_LAB_ASK) as HostAsk[]) {
    const words = tool.argumentsFor(ask);
    if (!words || !wasShown(ask, lists)) {
      console.error(`Left out, as the tool ${words ? 'did not list it' : 'has no such command'}:`, JSON.stringify(ask));
      continue;
    }
    const run = await start(words);
    if (run.status === 0) process.stdout.write(run.stdout);
    else {
      const error = errorOf(tool, run);
      if (!error) return endWith(run);
      // The lab reads only stdout, but a tool's answer is also in its status and its error message.
      console.log(`Failed with status ${run.status}: ${error}`);
    }
    if (ask.list) lists.set(ask.list, run.status === 0 ? tool.listing(run.stdout) : {});
  }
}
