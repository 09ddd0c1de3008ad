import type { Entry, Prompt, Resource, ServerDefinition, Tool } from './definition.ts';
import type { JsonObject } from './json.ts';

/** What the fixture serves. A behaviour may change it during a test. */
export interface Catalog {
  tools: Tool[];
  prompts: Prompt[];
  resources: Resource[];
}

const NONCE_SCHEMA = { type: 'object', properties: { nonce: { type: 'string' } }, required: ['nonce'] };

/** Fills in the defaults. Each tool's description is its own, so that a renamed tool can be recognised. */
export function buildCatalog({ tools = [], prompts = [], resources = [] }: ServerDefinition): Catalog {
  return {
    tools: tools.map((tool, index) => ({
      description: `Compatibility test tool number ${index + 1}.`,
      inputSchema: NONCE_SCHEMA,
      ...tool,
    })),
    prompts: prompts.map((prompt) => ({
      description: 'Compatibility test prompt.',
      arguments: [{ name: 'nonce', required: true }],
      ...prompt,
    })),
    resources: resources.map((resource) => ({ mimeType: 'text/plain', ...resource })),
  };
}

export function served<T extends Entry>(entries: T[]): T[] {
  return entries.filter((entry) => !entry.unlisted);
}

/** An entry as it appears in a list result. */
export function listing({ reply: _reply, error: _error, unlisted: _unlisted, extra, ...fields }: Entry): JsonObject {
  return { ...fields, ...extra };
}
