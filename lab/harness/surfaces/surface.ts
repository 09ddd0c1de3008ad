// A surface is the way in which a user works a client, such as one command or a page in a browser.
import type { FatalFault } from '../../../fixture-server/protocol/recorder.ts';
import type { EventOf } from '../../recording/events.ts';
import type { Launch, Output } from '../../system/child.ts';
import type { SessionContext } from '../context.ts';
import type { Task } from '../task.ts';

export type ClientExit = Pick<EventOf<'client-exit'>, 'outcome' | 'detail'>;

/** What one start of a client left to be seen. */
export interface Capture {
  /** Redacted. */
  output: Output;
  exit: ClientExit;
  /** Set where the lab could not work the surface, which says nothing about the client. */
  fault?: FatalFault | undefined;
  screenshot?: Buffer | undefined;
}

/** One start of a client. A session calls each of these once, in this order. */
export interface RunningClient {
  /** Does what a user would to ask for the task. */
  act(task: Task): Promise<void>;
  /** Settles when the client is done with the task, or the lab has cut it short. It need not have exited. */
  finished(): Promise<{ cutShort: boolean }>;
  /** Ends whatever is left of the client. */
  capture(): Promise<Capture>;
}

export interface Surface {
  /** What this machine lacks for the surface and how to get it, as words that follow "it needs". */
  lacking?(): string | undefined;
  /** Variables for every process of the client, its login command included. */
  variables?(context: SessionContext): Record<string, string>;
  /** The client is cut short when one of `stops` aborts, or at the context's timeout. */
  start(launch: Launch, context: SessionContext, stops: AbortSignal[]): RunningClient;
}
