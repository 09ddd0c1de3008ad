import { stringsIn } from '../../fixture-server/protocol/json.ts';
import { type Event, eventsOf, type Part } from '../recording/events.ts';
import type { Turn } from '../recording/turns.ts';

export const EVIDENCE = ['model-request', 'final-answer', 'client-output', 'operator'] as const;

/** A piece of text that got to the far end of the client. */
export interface Arrival {
  seq: number;
  evidence: (typeof EVIDENCE)[number];
  text: string;
  part?: Part;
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
