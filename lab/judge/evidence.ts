import { stringsIn } from '../../fixture-server/json.ts';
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
 * Leaves out side requests. Counting tokens is one. So is a request without tools from a client whose
 * other requests have them: that is how clients ask for a title or a summary.
 */
export function turnsIn(events: Event[]): Turn[] {
  const requests = eventsOf(events, 'model-request').filter(({ purpose }) => purpose === 'turn');
  const withTools = requests.filter(({ toolCount }) => toolCount > 0);
  let tools: OfferedTool[] = [];
  return (withTools.length > 0 ? withTools : requests).map((request) => {
    tools = request.tools ?? tools;
    return { ...request, tools };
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
    return outputs.map(({ seq, text }) => ({ seq, evidence: 'client-output', text }));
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
