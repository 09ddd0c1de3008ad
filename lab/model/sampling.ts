// A client serves the fixture's `sampling/createMessage` through the same model as its main conversation.
import { asArray, asObject, asString, dig, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { type Event, eventsOf } from '../recording/events.ts';
import { RecordingView } from '../recording/view.ts';
import type { Conversation } from './dialect.ts';

const METHOD = 'sampling/createMessage';

/** In the stateless revision the request is part of a result, and the answer comes with the next call. */
function unansweredInResult(view: RecordingView): JsonObject[] {
  const lastAnswer = view.requests().findLast(({ params }) => params.inputResponses)?.seq ?? 0;
  const later = view.requests().filter(({ response }) => response && response.seq > lastAnswer);
  const inputRequests = later.flatMap(({ response }) => Object.values(asObject(response?.result?.inputRequests)));
  const request = inputRequests.findLast((each) => dig(each, 'method') === METHOD);
  return request ? [asObject(dig(request, 'params'))] : [];
}

/** The parameters of the fixture's sampling requests that the client has not answered. */
function unanswered(events: Event[]): JsonObject[] {
  // This is asked at every request to the model, so a recording with no sampling in it is not parsed.
  if (!eventsOf(events, 'message').some(({ text }) => text.includes(METHOD))) return [];
  const view = new RecordingView(events);
  const open = view.fromServer.filter(({ method, response }) => method === METHOD && !response);
  return [...open.map(({ params }) => params), ...unansweredInResult(view)];
}

function textsOf({ messages }: JsonObject): string[] {
  const blocks = asArray(messages).flatMap((message) => dig(message, 'content'));
  return blocks.flatMap((block) => asString(dig(block, 'text')) || []);
}

export function servesSampling({ parts }: Conversation, events: Event[]): boolean {
  // A client that cannot serve the request may show it to its model, with the result of the call that caused it.
  const waiting = eventsOf(events, 'model-reply').findLast(({ calls }) => calls.length > 0)?.calls ?? [];
  if (parts.some(({ resultOf }) => waiting.some(({ id }) => id === resultOf))) return false;
  const asked = unanswered(events).flatMap(textsOf);
  return parts.some(({ text, resultOf }) => !resultOf && asked.some((each) => text?.includes(each)));
}
