// Of two renamed tools that are alike in all else, the lab can only guess which is which. A call shows it.
import type { ServerTool } from '../connect/tool.ts';
import { callId, type PlannedCall } from './explorer.ts';
import { areTwins } from './recognise.ts';
import { callIn, type Transcript } from './transcript.ts';

/** The transcript and the calls, with each wrong guess put right. */
export function withTwinsSorted(
  transcript: Transcript,
  planned: PlannedCall[],
  tools: ServerTool[],
): [Transcript, PlannedCall[]] {
  const named = (name: unknown): ServerTool | undefined => tools.find((tool) => tool.name === name);
  const truth = new Map(tools.map(({ name }) => [name, name]));
  const settled = new Set<string>();
  for (const [index, { tool }] of planned.entries()) {
    const [guessed, reached] = [named(tool), named(callIn(transcript, callId(index))?.request?.params.name)];
    // Two names that lead to one tool are the client's doing.
    if (!guessed || !reached || settled.has(reached.name) || !areTwins(guessed, reached)) continue;
    const holder = [...truth].find(([, real]) => real === reached.name)?.[0] as string;
    truth.set(holder, truth.get(tool) as string).set(tool, reached.name);
    settled.add(reached.name);
  }
  const real = (name: string): string => truth.get(name) ?? name;
  const turns = transcript.turns.map((turn) => ({
    ...turn,
    tools: turn.tools.map((offer) => ({ ...offer, fixtureName: real(offer.fixtureName) })),
  }));
  return [{ ...transcript, turns }, planned.map((call) => ({ ...call, tool: real(call.tool) }))];
}
