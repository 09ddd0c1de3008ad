import { stripVTControlCharacters } from 'node:util';
import type { EventOf } from '../recording/events.ts';
import { clip } from '../text.ts';
import type { Exit, Output } from './child.ts';
import type { Planned } from './plan.ts';

export type Ending = Pick<EventOf<'client-exit'>, 'outcome' | 'detail'>;

/** Whether a client finished or errored, and how. */
export function describeExit(
  { status, signal, cutShort }: Exit,
  { stdout, stderr }: Output,
  { subject, timeoutMs }: Pick<Planned, 'subject' | 'timeoutMs'>,
): Ending {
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
