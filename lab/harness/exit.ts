import { stripVTControlCharacters } from 'node:util';
import type { EventOf } from '../recording/events.ts';
import type { PlannedTest } from '../runner/plan.ts';
import type { Exit, Output } from '../system/child.ts';
import { clip } from '../util/text.ts';

export type ClientExit = Pick<EventOf<'client-exit'>, 'outcome' | 'detail'>;

/** Whether a client finished or errored, and how. */
export function describeExit(
  { status, signal, cutShort }: Exit,
  { stdout, stderr }: Output,
  { subject, timeoutMs }: Pick<PlannedTest, 'subject' | 'timeoutMs'>,
): ClientExit {
  if (cutShort === 'timeout')
    return { outcome: 'timed-out', detail: `The client timed out: it was still running after ${timeoutMs / 1000} s.` };
  if (cutShort) return { outcome: 'stopped', detail: 'The lab stopped the client.' };
  if (status === 0) return { outcome: 'finished', detail: 'It exited with status 0.' };
  const reported = subject.driver?.reportedError;
  if (!signal && reported && new RegExp(reported, 'm').test(`${stdout}\n${stderr}`)) {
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
