// Clients rename, prefix and shorten tools. This finds the fixture's among those that a model is shown.
import { MARKER_PATTERN } from '../cases/markers.ts';
import type { OfferedTool } from '../recording/events.ts';
import type { ModelContext } from './context.ts';
import type { DeclaredTool } from './dialect.ts';

type Tool = ModelContext['fixture']['catalog']['tools'][number];

/** The opening of a tool's description, which holds no marker. Too short a one tells nothing apart. */
export function signature({ description = '' }: Tool): string | undefined {
  const opening = description.split(MARKER_PATTERN)[0]?.slice(0, 60) ?? '';
  return opening.length >= 16 ? opening : undefined;
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, '_');
}

interface Named {
  name: string;
  plain: string;
}

/** 0 for no likeness. A description outlives renaming, so it outweighs any likeness of names. */
function likeness(shown: Named, own: Named, described: boolean, serverName: string): number {
  const base = described ? 10 : 0;
  if (shown.name === own.name) return base + 4;
  // A prefix must name the server: the client's own "run_echo" is not the fixture's "echo".
  if (!shown.plain.endsWith(`_${own.plain}`) || !(described || shown.plain.split('_').includes(serverName)))
    return base;
  return base + (shown.name.endsWith(own.name) ? 2 : 1) + own.plain.length / (shown.plain.length + 1);
}

export function recognise(declared: DeclaredTool[], tools: Tool[], serverName: string): OfferedTool[] {
  const known = tools.map((tool) => ({ tool, name: tool.name, plain: plain(tool.name), opening: signature(tool) }));
  const pairs = declared.flatMap((shown) => {
    const named = { name: shown.name, plain: plain(shown.name) };
    const scored = known.map((own) => {
      const described = own.opening !== undefined && shown.description?.includes(own.opening) === true;
      return { shown, tool: own.tool, score: likeness(named, own, described, serverName) };
    });
    // A tool that quotes several descriptions is the client's own index of them, not one of them.
    const quoted = new Set(scored.filter(({ score }) => score >= 10).map(({ tool }) => signature(tool)));
    return quoted.size > 1 ? [] : scored.filter(({ score }) => score > 0);
  });
  const found = new Map<DeclaredTool, Tool>();
  const taken = new Set<Tool>();
  for (const { shown, tool } of pairs.sort((a, b) => b.score - a.score)) {
    if (found.has(shown) || taken.has(tool)) continue;
    found.set(shown, tool);
    taken.add(tool);
  }
  return declared.flatMap((shown) => {
    const tool = found.get(shown);
    return tool ? [{ fixtureName: tool.name, ...shown }] : [];
  });
}
