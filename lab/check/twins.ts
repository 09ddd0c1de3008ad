// Of two renamed tools that are alike in all else, the lab can only guess which is which. A call shows it.
import type { ServerTool } from '../connect/tool.ts';
import { callId, type PlannedCall } from './explorer.ts';
import { areTwins } from './recognise.ts';
import { callIn, type Transcript } from './transcript.ts';

/** For the name that the lab guessed for each tool, the name that the tool really has on the server. */
function realNames(transcript: Transcript, planned: PlannedCall[], tools: ServerTool[]): Map<string, string> {
  const toolNamed = (name: unknown): ServerTool | undefined => tools.find((tool) => tool.name === name);
  const realNameOf = new Map(tools.map(({ name }) => [name, name]));
  const reachedBefore = new Set<string>();

  for (const [index, call] of planned.entries()) {
    const request = callIn(transcript, callId(index))?.request;
    const guessed = toolNamed(call.tool);
    const reached = toolNamed(request?.params.name);
    if (!guessed || !reached || !areTwins(guessed, reached)) continue;
    // Where two names lead to one tool, the client has confused them, and the lab's guess is not at fault.
    if (reachedBefore.has(reached.name)) continue;
    reachedBefore.add(reached.name);

    // The two guesses swap their real names, so that each real name still belongs to exactly one guess.
    const freedName = realNameOf.get(guessed.name) as string;
    for (const [otherGuess, realName] of realNameOf) {
      if (realName === reached.name) realNameOf.set(otherGuess, freedName);
    }
    realNameOf.set(guessed.name, reached.name);
  }
  return realNameOf;
}

/** The transcript and the calls, with each wrong guess put right. */
export function withTwinsSorted(
  transcript: Transcript,
  planned: PlannedCall[],
  tools: ServerTool[],
): [Transcript, PlannedCall[]] {
  const realNameOf = realNames(transcript, planned, tools);
  const corrected = (guess: string): string => realNameOf.get(guess) ?? guess;
  const turns = transcript.turns.map((turn) => ({
    ...turn,
    tools: turn.tools.map((offer) => ({ ...offer, fixtureName: corrected(offer.fixtureName) })),
  }));
  const calls = planned.map((call) => ({ ...call, tool: corrected(call.tool) }));
  return [{ ...transcript, turns }, calls];
}
