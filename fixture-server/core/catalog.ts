import { type Catalog, type CatalogEntry, withToolDefaults } from '../context/entries.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { ServerDefinition } from './definition.ts';

export function buildCatalog({ tools = [], prompts = [], resources = [], templates = [] }: ServerDefinition): Catalog {
  return {
    tools: tools.map(withToolDefaults),
    prompts: prompts.map((prompt) => ({
      description: 'Compatibility test prompt.',
      arguments: [{ name: 'nonce', required: true }],
      ...prompt,
    })),
    resources: resources.map((resource) => ({ mimeType: 'text/plain', ...resource })),
    templates,
  };
}

export function served<T extends CatalogEntry>(entries: T[]): T[] {
  return entries.filter((entry) => !entry.unlisted);
}

/** An entry as it appears in a list result. */
export function listing(entry: CatalogEntry): JsonObject {
  const { reply: _reply, later: _later, error: _error, unlisted: _unlisted, extra, ...fields } = entry;
  return { ...fields, ...extra };
}
