// One client's recording, sorted for the questions that a check asks of it.
import { asArray, asString } from '../../fixture-server/protocol/json.ts';
import { isTool, type ServerTool } from '../connect/tool.ts';
import { versionNamed } from '../judge/view.ts';
import type { EventOf } from '../recording/events.ts';
import type { Turn } from '../recording/turns.ts';
import { RecordingView, type Sent } from '../recording/view.ts';
import type { CheckEvent } from './call-filter.ts';

export interface Transcript {
  events: CheckEvent[];
  requests: Sent[];
  /** The pages of tools that the client was given, and the tools on them by name. */
  lists: Sent[];
  listed: Map<string, ServerTool>;
  turns: Turn[];
  replies: EventOf<'model-reply'>[];
  protocolVersion: string | undefined;
  /** Why the absence of something proves nothing: the lab failed, or the client did not finish. */
  doubt: string | undefined;
}

/** The version under which a request was answered. A probe does not count as use. */
function versionInUse(request: Sent): string | undefined {
  if (request.method === 'server/discover') return undefined;
  return request.method === 'initialize' ? asString(request.response?.result?.protocolVersion) : versionNamed(request);
}

export function transcriptOf(events: CheckEvent[]): Transcript {
  const withoutNotes = events.filter((event) => event.kind !== 'note');
  const onStdio = !events.some(({ kind }) => kind === 'http-request');
  const view = new RecordingView(withoutNotes, { lenient: true, sameConnectionOnly: onStdio });
  const answered = view.requests().filter(({ response }) => response?.result);
  const lists = answered.filter(({ method }) => method === 'tools/list');
  const tools = lists.flatMap(({ response }) => asArray(response?.result?.tools).filter(isTool));
  const unfinished = view.finished ? undefined : (view.exit?.detail ?? 'The client did not finish.');
  return {
    events,
    requests: view.requests(),
    lists,
    listed: new Map(tools.map((tool) => [tool.name, tool])),
    turns: view.turns,
    replies: view.of('model-reply'),
    protocolVersion: answered.map(versionInUse).findLast(Boolean),
    doubt: view.of('fault')[0]?.detail ?? unfinished,
  };
}

/** A call of the model's: the request that it led to, and the model's next turn. */
export interface ModelCallOutcome {
  request: Sent | undefined;
  turn: Turn | undefined;
  until: number;
}

export function callIn({ replies, turns, requests }: Transcript, id: string): ModelCallOutcome | undefined {
  const reply = replies.find(({ calls }) => calls.some((call) => call.id === id));
  if (!reply) return undefined;
  const turn = turns.find(({ seq }) => seq > reply.seq);
  const until = turn?.seq ?? Infinity;
  const request = requests.findLast(({ method, seq }) => method === 'tools/call' && seq > reply.seq && seq < until);
  return { request, turn, until };
}
