// Finds a real server's tools among a model's. Theirs may have the names of the client's own, and descriptions that are alike.

import { descriptionOf, inputsOf, type ServerTool } from '../connect/tool.ts';
import { SERVER_NAME } from '../model/context.ts';
import type { DeclaredTool } from '../model/dialect.ts';
import type { OfferedTool } from '../recording/events.ts';

const PREFIX = new RegExp(`^(?:mcp[_.-]*)?${SERVER_NAME}(?:__|[_.:/-])`);
const SHARED_START = 12;

export function withoutPrefix(name: string): string {
  return name.replace(PREFIX, '');
}

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');
const keysOf = (inputSchema: unknown): string =>
  inputsOf({ name: '', inputSchema })
    .map(([name]) => name)
    .join();

/** A name may be shortened, and end in a hash. */
function nameLikeness(shown: string, own: string): number {
  if (shown === own) return 4;
  const [a, b] = [plain(shown), plain(own)];
  if (a === b) return 3;
  let shared = 0;
  while (shared < b.length && a[shared] === b[shared]) shared++;
  const cut = shared >= SHARED_START && own.length > 40;
  return cut || (b.length > 0 && a.startsWith(b) && /^[0-9a-f]{6,}$/.test(a.slice(b.length)))
    ? 1 + shared / b.length
    : 0;
}

/** A shorter opening, such as "Reads", is in the descriptions of a client's own tools too. */
const TELLING = 24;

function likeness(shown: DeclaredTool, tool: ServerTool, opening: string): number {
  const marked = PREFIX.test(shown.name) || new RegExp(`(^|_)${SERVER_NAME}(_|$)`).test(shown.namespace ?? '');
  const described = opening !== '' && shown.description?.includes(opening) === true;
  const byName = Math.max(nameLikeness(withoutPrefix(shown.name), tool.name), nameLikeness(shown.name, tool.name));
  if (byName === 0 && !(marked && described)) return 0;
  const description = descriptionOf(tool).trim();
  const whole = description !== '' && shown.description?.includes(description) === true;
  const sameInputs = keysOf(shown.inputSchema) === keysOf(tool.inputSchema);
  // To take a client's own tool for the server's would be to run it.
  const same = (shown.description ?? '').trim() === description;
  const bare = opening === '' && shown.name === tool.name && sameInputs;
  const fits = marked || bare || (described && (same || sameInputs || (whole && opening.length >= TELLING)));
  return fits ? byName + (described ? 2.5 : 0) + (whole ? 1.25 : 0) + (sameInputs ? 1.25 : 0) + (marked ? 10 : 0) : 0;
}

/** Whether nothing but their names tells two tools apart, so that once they are renamed the lab can only guess. */
export function areTwins(a: ServerTool, b: ServerTool): boolean {
  const opening = (tool: ServerTool): string => descriptionOf(tool).slice(0, 200);
  return opening(a) === opening(b) && keysOf(a.inputSchema) === keysOf(b.inputSchema);
}

export function recogniser(tools: ServerTool[]): (declared: DeclaredTool[]) => OfferedTool[] {
  const openings = tools.map((tool) => [tool, descriptionOf(tool).slice(0, 200).split('\n')[0]?.trim() ?? ''] as const);
  return (declared) => {
    const pairs = declared.flatMap((shown) =>
      openings
        .map(([tool, opening]) => ({ shown, tool, score: likeness(shown, tool, opening) }))
        .filter(({ score }) => score > 0),
    );
    const [found, taken] = [new Map<DeclaredTool, ServerTool>(), new Set<ServerTool>()];
    for (const { shown, tool } of pairs.sort((a, b) => b.score - a.score)) {
      if (found.has(shown) || taken.has(tool)) continue;
      found.set(shown, tool);
      taken.add(tool);
    }
    return declared.flatMap((shown) =>
      found.has(shown) ? [{ fixtureName: found.get(shown)?.name as string, ...shown }] : [],
    );
  };
}
