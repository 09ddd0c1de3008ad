import type { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Event } from '../recording/events.ts';
import type { Private } from '../recording/redact.ts';
import type { Sandbox, Workspace } from '../system/workspace.ts';
import type { ClientUnderTest } from './client-under-test.ts';

/** What the servers, the model and the surface of one client session all work with. */
export interface SessionContext {
  client: ClientUnderTest;
  recorder: Recorder<Event>;
  sandbox: Sandbox;
  workspace: Workspace;
  /** The dummy key that the client is given for its model. */
  modelKey: string;
  /** For each start of the client. */
  timeoutMs: number;
  /** Applied to all that the client prints. */
  redact: (text: string) => string;
  /** What a screenshot must not show. */
  hidden: Omit<Private, 'secrets'>;
  signal: AbortSignal;
}
