// Desktop and hosted clients list once and keep the list. So the cases that can share one are served from one.
import type { CatalogEntry } from '../../fixture-server/context/entries.ts';
import type { ServerDefinition } from '../../fixture-server/core/definition.ts';
import { errorResult } from '../../fixture-server/protocol/results.ts';
import type { Keys } from '../cases/markers.ts';
import { fill } from '../cases/placeholders.ts';
import { renamed } from '../cases/renamed.ts';
import type { Case, Test } from '../cases/schema.ts';

const NOT_OPEN = 'This is not part of the test that is open now.';

/** Clients add a prefix, and providers refuse a name past 64 characters. */
const STEM_CHARACTERS = 32;

/** One case's place in the list. */
export interface Share {
  case: Case;
  keys: Keys;
  names: Record<string, string>;
}

/** Only the entries that the case asks for. Its others are neighbours, which the list has enough of. */
function askedFor({ server, ask }: Test): Required<Pick<ServerDefinition, 'tools' | 'prompts' | 'resources'>> {
  const { tools = [], prompts = [], resources = [] } = server;
  return {
    tools: tools.filter(({ name }) => ask.some((each) => 'call' in each && each.call === name)),
    prompts: prompts.filter(({ name }) => ask.some((each) => 'prompt' in each && each.prompt === name)),
    resources: resources.filter(({ uri }) => ask.some((each) => 'read' in each && each.read === uri)),
  };
}

/** For each case, by id, the names that its entries have in the list. */
export function namesInList(cases: Case[]): Map<string, Record<string, string>> {
  const stems = cases.map(({ id }) =>
    id
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '_')
      .slice(0, STEM_CHARACTERS),
  );
  return new Map(
    cases.map(({ id, test }, index) => {
      const stem = stems[index] as string;
      const own = `lab${stems.indexOf(stem) === index ? '' : index}_${stem}`;
      const entries: CatalogEntry[] = Object.values(askedFor(test)).flat();
      return [id, Object.fromEntries(entries.map(({ name }) => [name, entries.length > 1 ? `${own}__${name}` : own]))];
    }),
  );
}

/**
 * The server while one case is open. What it lists does not depend on which. A resource always answers, because a client
 * may read it once, on connecting, and its URI says which case that belongs to.
 */
export function sharedServer(shares: Share[], open: Share | undefined): ServerDefinition {
  const parts = shares.map((share) => {
    const { tools, prompts, resources } = fill(askedFor(renamed(share.case.test, share.names)), share.keys);
    const shut = <T extends CatalogEntry>(entry: T, answer: Partial<CatalogEntry>): T =>
      share === open ? entry : { ...entry, reply: undefined, later: undefined, error: undefined, ...answer };
    return {
      tools: tools.map((tool) => ({
        ...shut(tool, { reply: errorResult(NOT_OPEN) }),
        extra: { annotations: { readOnlyHint: true } },
      })),
      prompts: prompts.map((prompt) => shut(prompt, { reply: NOT_OPEN })),
      resources,
    };
  });
  return {
    tools: parts.flatMap(({ tools }) => tools),
    prompts: parts.flatMap(({ prompts }) => prompts),
    resources: parts.flatMap(({ resources }) => resources),
  };
}
