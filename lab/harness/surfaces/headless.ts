// A client that is given its task as it starts, and has finished when it exits.
import { stripVTControlCharacters } from 'node:util';
import { type Exit, type Launch, type Output, startChild } from '../../system/child.ts';
import { clip } from '../../util/text.ts';
import type { SessionContext } from '../context.ts';
import { reportsError } from './reported-error.ts';
import type { ClientExit, RunningClient, Surface } from './surface.ts';

/** Whether a client finished or errored, and how. */
function describeExit(
  { status, signal, cutShort }: Exit,
  { stdout, stderr }: Output,
  { client, timeoutMs }: SessionContext,
): ClientExit {
  if (cutShort === 'timeout')
    return { outcome: 'timed-out', detail: `The client timed out: it was still running after ${timeoutMs / 1000} s.` };
  if (cutShort) return { outcome: 'stopped', detail: 'The lab stopped the client.' };
  if (status === 0) return { outcome: 'finished', detail: 'It exited with status 0.' };
  if (!signal && reportsError(client.driver?.reportedError, { stdout, stderr })) {
    return { outcome: 'finished', detail: `It reported an MCP error, and exited with status ${status}.` };
  }
  const lines = stripVTControlCharacters(stderr.trim() || stdout.trim()).split('\n');
  const said = lines.find((line) => /^\W*\w*error\b/i.test(line)) ?? lines.at(-1);
  const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
  return {
    outcome: 'crashed',
    detail: `The client crashed: it ${how}${said ? `, saying "${clip(said.trim(), 160)}"` : ''}.`,
  };
}

export function startProcess(
  launch: Launch,
  context: SessionContext,
  stops: AbortSignal[],
): RunningClient & { exited: Promise<Exit> } {
  const { workspace, timeoutMs, redact } = context;
  const { exited, reap } = startChild(launch, workspace, timeoutMs, stops);
  return {
    exited,
    // The launch has put the task in the process's arguments and variables.
    act: async () => {},
    finished: async () => ({ cutShort: (await exited).cutShort !== undefined }),
    async capture() {
      const printed = await reap();
      const output = { ...printed, stdout: redact(printed.stdout), stderr: redact(printed.stderr) };
      return { output, exit: describeExit(await exited, output, context) };
    },
  };
}

export const headless: Surface = { start: startProcess };
