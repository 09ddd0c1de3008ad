import { type Event, type EventOf, eventsOf, type OfferedTool } from './events.ts';

/** A request of the main conversation, with the fixture's tools and their settings as it offered them. */
export type Turn = EventOf<'model-request'> & { tools: OfferedTool[] };

/**
 * Leaves out side requests. Counting tokens is one, and so is asking for a title. So is a request without tools from
 * a client whose other requests have them, unless it returns the result of a call that the model made.
 */
export function turnsIn(events: Event[]): Turn[] {
  const requests = eventsOf(events, 'model-request').filter(({ purpose }) => purpose === 'turn');
  const calls = new Set(eventsOf(events, 'model-reply').flatMap((reply) => reply.calls.map(({ id }) => id)));
  const anyHasTools = requests.some(({ toolCount }) => toolCount > 0);
  const none: OfferedTool[] = [];
  let tools = none;
  let toolSetup: Turn['toolSetup'];
  return requests.flatMap((request) => {
    toolSetup = request.toolSetup ?? toolSetup;
    if (request.toolCount > 0) tools = request.tools ?? tools;
    const continues = request.parts.some(({ resultOf }) => resultOf !== undefined && calls.has(resultOf));
    return request.toolCount > 0 || !anyHasTools || continues
      ? [{ ...request, toolSetup, tools: request.toolCount > 0 ? tools : none }]
      : [];
  });
}
