import { stringsIn } from '../../fixture-server/protocol/json.ts';
import { type Event, type EventOf, eventsOf, type OfferedTool, type Part } from '../recording/events.ts';

export const EVIDENCE = ['model-request', 'final-answer', 'client-output', 'operator'] as const;

/** A request of the main conversation, with the fixture's tools as it offered them. */
export type Turn = EventOf<'model-request'> & { tools: OfferedTool[] };

/** A piece of text that got to the far end of the client. */
export interface Arrival {
  seq: number;
  evidence: (typeof EVIDENCE)[number];
  text: string;
  part?: Part;
}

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
  return requests.flatMap((request) => {
    if (request.toolCount > 0) tools = request.tools ?? tools;
    const continues = request.parts.some(({ resultOf }) => resultOf !== undefined && calls.has(resultOf));
    return request.toolCount > 0 || !anyHasTools || continues
      ? [{ ...request, tools: request.toolCount > 0 ? tools : none }]
      : [];
  });
}

/** Whether the client's model, and not its output, is where a marker has to arrive. */
export function usesModel(events: Event[]): boolean {
  const talked = (event: Event): boolean =>
    event.kind === 'model-request' || (event.kind === 'fault' && event.cause.startsWith('model-'));
  return eventsOf(events, 'client-start')[0]?.hasModel ?? events.some(talked);
}

export function arrivalsIn(events: Event[], turns: Turn[]): Arrival[] {
  if (!usesModel(events)) {
    const outputs = eventsOf(events, 'client-output').filter(({ stream }) => stream === 'stdout');
    const evidence = eventsOf(events, 'client-start')[0]?.operated ? 'operator' : 'client-output';
    return outputs.map(({ seq, text }) => ({ seq, evidence, text }));
  }
  const evidence = 'model-request';
  return turns.flatMap(({ seq, tools, parts }, index): Arrival[] => {
    const fresh = tools === turns[index - 1]?.tools ? [] : tools;
    const shown = fresh.flatMap(({ description, inputSchema }) => stringsIn([description, inputSchema]));
    return [
      ...shown.map((text): Arrival => ({ seq, evidence, text })),
      ...parts.map((part): Arrival => ({ seq, evidence, text: part.text ?? part.media?.data ?? '', part })),
    ];
  });
}
