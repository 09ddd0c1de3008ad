import type { OfferedTool, ToolSetup } from '../recording/events.ts';
import type { DeclaredTool, SentTool } from './dialect.ts';

type Named = SentTool & { name: string };

/** Tools mostly share their flags, so each set is stored once. */
function grouped(tools: Named[]): NonNullable<ToolSetup['toolFlags']> {
  const groups = new Map<string, { flags: SentTool['flags']; tools: string[] }>();
  for (const { name, flags } of tools) {
    const group = groups.get(JSON.stringify(flags)) ?? { flags, tools: [] };
    group.tools.push(name);
    groups.set(JSON.stringify(flags), group);
  }
  return [...groups.values()].map((group) => (groups.size === 1 ? { flags: group.flags } : group));
}

/**
 * What a provider's rule may hang on. `shown` are the declared tools that the model sees, and `own` are the client's
 * among those and among the ones declared in text.
 */
export function toolSetupOf(
  sent: SentTool[],
  shown: DeclaredTool[],
  own: DeclaredTool[],
  recognise: (tools: DeclaredTool[]) => OfferedTool[],
): ToolSetup {
  const named = sent.filter((tool): tool is Named => tool.name !== undefined);
  const [shownNames, ownNames] = [new Set(shown.map(({ name }) => name)), new Set(own.map(({ name }) => name))];
  const hidden = named.filter(({ name }) => !shownNames.has(name));
  const hiddenTools = recognise(hidden).map(({ name }) => name);
  const hiddenNames = new Set(hiddenTools);
  const fixtures = named.filter(({ name }) => (shownNames.has(name) ? !ownNames.has(name) : hiddenNames.has(name)));

  const inText = own.filter(({ through }) => through !== undefined).length;
  const unseen = { hidden: hidden.length - hiddenTools.length, inText, unnamed: sent.length - named.length };
  return {
    ...(fixtures.length > 0 ? { toolFlags: grouped(fixtures) } : {}),
    ...(hiddenTools.length > 0 ? { hiddenTools } : {}),
    otherTools: {
      shown: own.length - inText,
      ...Object.fromEntries(Object.entries(unseen).filter(([, count]) => count > 0)),
    },
  };
}
