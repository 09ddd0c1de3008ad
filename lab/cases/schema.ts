import { z } from 'zod';
import { jsonObject } from '../../fixture-server/context/entries.ts';
import { serverSchema } from '../../fixture-server/core/definition.ts';
import { REVISIONS, TRANSPORTS } from '../../fixture-server/protocol/revisions.ts';

export const CASE_ID = /^[a-z0-9][a-z0-9._-]*(\/[a-z0-9][a-z0-9._-]*)*$/i;

const label = z.string().regex(/^[\w-]+$/, 'a marker label is letters, digits, - and _');

const strings = z.record(z.string(), z.string());

const askSchema = z.union([
  z.strictObject({ list: z.enum(['tools', 'prompts', 'resources', 'templates']) }),
  z.strictObject({
    call: z.string(),
    with: jsonObject.optional(),
    together: z.boolean().optional().describe('In the same turn as the call before it.'),
  }),
  z.strictObject({ prompt: z.string(), with: strings.optional() }),
  z.strictObject({ read: z.string() }),
  z.strictObject({ subscribe: z.string() }),
  z.strictObject({ complete: z.string().describe('A prompt.'), argument: z.string(), value: z.string() }),
]);

const clientSchema = z.strictObject({
  args: z.array(z.string()).optional().describe('More arguments for a stdio server.'),
  env: strings.optional().describe('Variables for a stdio server.'),
  headers: strings.optional().describe('Headers for an HTTP server.'),
  callTimeoutMs: z.int().positive().optional(),
  twice: z.boolean().optional().describe('Once it has finished, it is started again, with the same home and request.'),
});

const stepSchema = z.union([
  z.strictObject({
    request: z.string().describe('The client sent this method.'),
    params: jsonObject.optional().describe('Matched as a subset.'),
  }),
  z.strictObject({ reaches: label.describe('This marker arrived.') }),
  z.strictObject({ absent: label.describe('This marker was sent and did not arrive, and the client finished.') }),
  z.strictObject({ check: z.string().describe('A named check of the judge holds.'), with: jsonObject.optional() }),
]);

export const BREACHES = ['must', 'should'] as const;

const webAddress = z.url({ protocol: /^https?$/ });

const ruleSchema = z.strictObject({
  level: z.enum(BREACHES),
  revisions: z.array(z.enum(REVISIONS)).min(1).optional().describe('The revisions that have it; by default all.'),
  url: webAddress.describe("Where it stands. A revision in the address is replaced by the client's."),
  says: z.string().min(1).optional().describe('The sentence, as the spec has it.'),
  steps: z
    .array(z.int().positive())
    .min(1)
    .optional()
    .describe('The expect steps that it asks for, counted from 1; by default all.'),
  when: z.array(stepSchema).min(1).optional().describe('It binds only a client that meets these steps.'),
});

/** All that affects the run or the verdict. */
const testShape = {
  revisions: z.array(z.enum(REVISIONS)).min(1).optional().describe('The revisions it applies to; by default all.'),
  transports: z.array(z.enum(TRANSPORTS)).min(1).optional().describe('The transports it applies to; by default all.'),
  needs: z.literal('model').optional().describe('Set where only a client with a model can be asked.'),
  unless: z.string().optional().describe('It applies only where this other case is not supported.'),
  requires: z.string().optional().describe('It applies only where this other case is supported.'),
  capability: z.string().optional().describe('The client capability that promises it, such as sampling.tools.'),
  timeout: z.int().positive().max(3600).optional().describe('Seconds that a client may run, in place of the default.'),
  client: clientSchema.optional().describe('How the client is configured, beyond being given the server.'),
  server: serverSchema,
  ask: z.array(askSchema).describe('What the client is asked to do, in order.'),
  given: z.array(stepSchema).default([]).describe('Steps that only prepare the test.'),
  expect: z.array(stepSchema).min(1).describe('The steps that are the feature.'),
  rules: z
    .array(ruleSchema)
    .optional()
    .describe('What the spec demands here. Left out, a level of must or should holds for every step and revision.'),
};

const proseShape = {
  title: z.string().min(1),
  why: z.string().min(1).describe('Why it matters.'),
  advice: z.string().min(1).describe('What a server author should do about it.'),
  spec: z.strictObject({
    url: webAddress,
    level: z.enum(['must', 'should', 'may', 'convention']),
  }),
};

const tags = z
  .array(z.enum(['slow', 'each-transport', 'http-too']))
  .default([])
  .describe(
    'slow: runs only on request. each-transport: runs on every transport that it applies to, not the first alone. http-too: the same, but for HTTP+SSE.',
  );

export const caseFileSchema = z.strictObject({ ...proseShape, tags, ...testShape }).meta({ title: 'An mcp-lab case' });

export const testSchema = z.object({
  ...testShape,
  uses: z.record(z.string(), z.int()).describe('The revision of the fixture and of each check and behaviour used.'),
});

/** A case as it is stored beside its results. `test` stays loose, so that every older definition opens. */
export const definitionSchema = z.object({
  id: z.string(),
  hash: z.string().describe('SHA-256 of the canonical JSON of `test`.'),
  ...proseShape,
  test: jsonObject,
});

export type CaseFile = z.infer<typeof caseFileSchema>;
export type Ask = z.infer<typeof askSchema>;
export type Step = z.infer<typeof stepSchema>;
export type SpecRule = z.infer<typeof ruleSchema>;
export type Breach = SpecRule['level'];
export type Test = z.infer<typeof testSchema>;
export type Definition = z.infer<typeof definitionSchema>;

export interface Case extends Definition {
  tags: CaseFile['tags'];
  test: Test;
}

/** The other case on whose result it depends whether this one applies. */
export function dependencyOf({ requires, unless }: Test): string | undefined {
  return requires ?? unless;
}
