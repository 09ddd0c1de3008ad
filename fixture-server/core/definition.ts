import { z } from 'zod';
import { authSchema } from '../auth/options.ts';
import { behavioursSchema } from '../behaviours/index.ts';
import { REVISIONS } from '../protocol/revisions.ts';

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

const tool = z.strictObject({
  ...entry,
  inputSchema: jsonObject.optional().describe('By default one required string, nonce.'),
  outputSchema: jsonObject.optional(),
});

const prompt = z.strictObject({
  ...entry,
  arguments: z
    .array(z.strictObject({ name: z.string(), description: z.string().optional(), required: z.boolean().optional() }))
    .optional()
    .describe('By default one required argument, nonce.'),
});

const resource = z.strictObject({ ...entry, uri: z.string().min(1), mimeType: z.string().optional() });

/** The `server` block of a case. */
export const serverSchema = z.strictObject({
  speaks: z.array(z.enum(REVISIONS)).min(1).optional().describe("By default the case's revisions."),
  instructions: z.string().optional(),
  tools: z.array(tool).optional(),
  prompts: z.array(prompt).optional(),
  resources: z.array(resource).optional(),
  templates: z.array(z.strictObject({ name: z.string(), uriTemplate: z.string() })).optional(),
  behaviours: behavioursSchema.optional(),
  auth: authSchema.optional().describe('Puts the server behind OAuth. The case must be for http alone.'),
});

export type ServerDefinition = z.infer<typeof serverSchema>;
export type Tool = z.infer<typeof tool>;
export type Prompt = z.infer<typeof prompt>;
export type Resource = z.infer<typeof resource>;
export type CatalogEntry = Tool | Prompt | Resource;
