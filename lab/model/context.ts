import type { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Ask } from '../cases/schema.ts';
import type { Event, OfferedTool, Part } from '../recording/events.ts';
import type { Conversation, DeclaredTool, Reply } from './dialect.ts';

/** The name under which every client is given the fixture. Short, since clients put it in tool names. */
export const SERVER_NAME = 'fx';

/** What the model's side of a test has to work with. */
export interface ModelContext {
  fixture: { nonce: string; catalog: { tools: { name: string; description?: string | undefined }[] } };
  recorder: Recorder<Event>;
  /** With the placeholders filled in. */
  asks: Ask[];
  /** Matches the client's own instructions to its model where they are mixed into a tool's result. */
  ownText?: RegExp | undefined;
  /** The call with which the client's model has to end a conversation, in place of a plain answer. */
  finish?: { tool: string; with: Record<string, unknown> } | undefined;
  /** A call that changes nothing, for a client none of whose tools is one by its name. */
  idle?: ModelContext['finish'];
  /** For a server that is not the fixture, and has no markers: its tools among a model's, and its words in a text. */
  recognise?(declared: DeclaredTool[]): OfferedTool[];
  excerpts?(text: string): string[];
}

/** A model request, sorted into what is the fixture's and what is the client's. */
export interface SortedRequest {
  conversation: Conversation;
  side: boolean;
  offered: OfferedTool[];
  own: DeclaredTool[];
  /** The parts that concern the fixture. */
  parts: Part[];
}

/** What decides the stand-in model's replies. */
export interface ReplyPolicy {
  reply(seen: SortedRequest): Promise<Reply>;
}
