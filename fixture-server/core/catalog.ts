import type { JsonObject } from '../protocol/json.ts';
import type { CatalogEntry, Prompt, Resource, ServerDefinition, Tool } from './definition.ts';

/** What the fixture serves. A behaviour may change it during a test. */
export interface Catalog {
  tools: Tool[];
  prompts: Prompt[];
  resources: Resource[];
  templates: JsonObject[];
}

const NONCE_SCHEMA = { type: 'object', properties: { nonce: { type: 'string' } }, required: ['nonce'] };

/** Each tool's description is its own, so that a renamed tool can be recognised. */
export function withToolDefaults(tool: Tool, index: number): Tool {
  return { description: `Compatibility test tool number ${index + 1}.`, inputSchema: NONCE_SCHEMA, ...tool };
}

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
