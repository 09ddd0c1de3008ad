// Clients rename, prefix and shorten tools. This finds the fixture's among those that a model is shown.
import type { Tool } from '../../fixture-server/definition.ts';
import { MARKER_PATTERN } from '../cases/markers.ts';
import type { OfferedTool } from '../recording/events.ts';
import type { DeclaredTool } from './dialect.ts';

/** The opening of a tool's description, which holds no marker. Too short a one tells nothing apart. */
export function signature({ description = '' }: Tool): string | undefined {
  const opening = description.split(MARKER_PATTERN)[0]?.slice(0, 60) ?? '';
  return opening.length >= 16 ? opening : undefined;
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, '_');
}

/** 0 for no likeness. A description outlives renaming, so it outweighs any likeness of names. */
function likeness(declared: DeclaredTool, tool: Tool, serverName: string): number {
  const opening = signature(tool);
  const described = opening !== undefined && declared.description?.includes(opening) ? 10 : 0;
  const [name, own] = [plain(declared.name), plain(tool.name)];
  if (declared.name === tool.name) return described + 4;
  // A prefix must name the server: the client's own "run_echo" is not the fixture's "echo".
  if (!name.endsWith(`_${own}`) || !(described || name.split('_').includes(serverName))) return described;
  return described + (declared.name.endsWith(tool.name) ? 2 : 1) + own.length / (name.length + 1);
}

export function recognise(declared: DeclaredTool[], tools: Tool[], serverName: string): OfferedTool[] {
  const pairs = declared.flatMap((shown) => {
    const scored = tools.map((tool) => ({ shown, tool, score: likeness(shown, tool, serverName) }));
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
