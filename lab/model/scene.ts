import type { Fixture } from '../../fixture-server/fixture.ts';
import type { Recorder } from '../../fixture-server/recorder.ts';
import type { Ask } from '../cases/schema.ts';
import type { Event } from '../recording/events.ts';

/** The name under which every client is given the fixture. Short, since clients put it in tool names. */
export const SERVER_NAME = 'fx';

/** What the model's side of a test has to work with. */
export interface Scene {
  fixture: Fixture;
  recorder: Recorder<Event>;
  /** With the placeholders filled in. */
  asks: Ask[];
  /** Matches the client's own instructions to its model where they are mixed into a tool's result. */
  ownText?: RegExp | undefined;
  /** The call with which the client's model has to end a conversation, in place of a plain answer. */
  finish?: { tool: string; with: Record<string, unknown> } | undefined;
}
