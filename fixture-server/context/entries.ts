// The tools, prompts and resources that a fixture serves.
import { z } from 'zod';
import type { JsonObject } from '../protocol/json.ts';

export const LIST_KINDS = ['tools', 'prompts', 'resources'] as const;

export const jsonObject = z.record(z.string(), z.unknown());

const reply = z.union([z.string(), jsonObject]).optional();

/** How an entry answers, and what it adds to its listing. */
const entry = {
  name: z.string().min(1),
  description: z.string().optional(),
  extra: jsonObject.optional().describe('More fields for the listing, sent as written.'),
  unlisted: z.boolean().optional().describe('Left out of its list. A tool or prompt is then unknown too.'),
  reply: reply.describe('The result, sent as written. A string stands for a result with that one text.'),
  later: reply.describe('The result from the second request on.'),
  error: z.strictObject({ code: z.int(), message: z.string() }).optional().describe('A JSON-RPC error to answer with.'),
};

export const toolSchema = z.strictObject({
  ...entry,
  inputSchema: jsonObject.optional().describe('By default one required string, nonce.'),
  outputSchema: jsonObject.optional(),
});

export const promptSchema = z.strictObject({
  ...entry,
  arguments: z
    .array(z.strictObject({ name: z.string(), description: z.string().optional(), required: z.boolean().optional() }))
    .optional()
    .describe('By default one required argument, nonce.'),
});

export const resourceSchema = z.strictObject({ ...entry, uri: z.string().min(1), mimeType: z.string().optional() });

type Tool = z.infer<typeof toolSchema>;
type Prompt = z.infer<typeof promptSchema>;
type Resource = z.infer<typeof resourceSchema>;
export type CatalogEntry = Tool | Prompt | Resource;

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
