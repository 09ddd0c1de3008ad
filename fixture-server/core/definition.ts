import { z } from 'zod';
import { behavioursSchema } from '../behaviours/index.ts';
import { promptSchema, resourceSchema, toolSchema } from '../context/entries.ts';
import { REVISIONS } from '../protocol/revisions.ts';
import { authSchema } from './auth-options.ts';

/** The `server` block of a case. */
export const serverSchema = z.strictObject({
  speaks: z.array(z.enum(REVISIONS)).min(1).optional().describe("By default the case's revisions."),
  instructions: z.string().optional(),
  tools: z.array(toolSchema).optional(),
  prompts: z.array(promptSchema).optional(),
  resources: z.array(resourceSchema).optional(),
  templates: z.array(z.strictObject({ name: z.string(), uriTemplate: z.string() })).optional(),
  behaviours: behavioursSchema.optional(),
  auth: authSchema.optional().describe('Puts the server behind OAuth. The case must be for http alone.'),
});

export type ServerDefinition = z.infer<typeof serverSchema>;
