// A client serves the fixture's `sampling/createMessage` through the same model as its main conversation.
import { asArray, asObject, asString, dig, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { decode, idKey } from '../../fixture-server/protocol/jsonrpc.ts';
import { type Event, eventsOf } from '../recording/events.ts';
import type { Conversation } from './dialect.ts';

const METHOD = 'sampling/createMessage';

/** In the stateless revision the request is part of a result, and the answer comes with the next call. */
const STATELESS = 'input_required';

/** The parameters of the fixture's sampling requests that the client has not answered. */
function unanswered(events: Event[]): JsonObject[] {
  const open = new Map<string, JsonObject>();
  for (const { from, text } of eventsOf(events, 'message')) {
    if (from === 'server' ? !text.includes(METHOD) : open.size === 0) continue;
    for (const message of decode(text).messages) {
      if (from === 'client') {
        if (message.type === 'response') open.delete(idKey(message.id));
        else if (message.type === 'request' && message.params.inputResponses) open.delete(STATELESS);
      } else if (message.type === 'request' && message.method === METHOD) open.set(idKey(message.id), message.params);
      else if (message.type === 'response') {
        const requests = Object.values(asObject(dig(message.result, 'inputRequests')));
        const request = requests.find((each) => dig(each, 'method') === METHOD);
        if (request) open.set(STATELESS, asObject(dig(request, 'params')));
      }
    }
  }
  return [...open.values()];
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
