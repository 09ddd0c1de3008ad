import { z } from 'zod';

const text = z.string().min(1);
const steps = z.array(text).min(1);

const SYSTEMS = ['darwin', 'win32', 'linux'] as const;

const placeSchema = z.strictObject({
  path: text,
  when: text
    .optional()
    .describe('Where the system has more than one place, which installation uses this one: what follows "when".'),
});

const connectionSchema = z.strictObject({
  files: z
    .partialRecord(z.enum(SYSTEMS), z.array(placeSchema).min(1))
    .optional()
    .describe('Where the snippet goes on each system. Left out where it is typed into a form.'),
  steps,
  snippet: z
    .union([text, z.record(z.string(), z.unknown())])
    .describe('Text, or data that is shown as JSON. It may hold {{server}}, {{command}}, {{args}} and {{url}}.'),
});

/** `clients/<id>/operator.yaml`: how a person sets up and works a client that has no headless mode. */
export const operatorScriptSchema = z
  .strictObject({
    name: text,
    homepage: z.url({ protocol: /^https?$/ }).optional(),
    kind: z
      .enum(['desktop', 'hosted', 'generic'])
      .describe("A hosted client connects from its vendor's servers. The generic script asks for the client's name."),
    tried: z
      .union([z.literal(false), text])
      .describe('False until a person has followed the script; then the version and system that it was tried on.'),
    sources: z.array(z.url({ protocol: /^https?$/ })).describe('The pages that it was written from.'),
    needs: steps.optional().describe('What the operator must have first, such as a plan or a model.'),
    connect: z
      .strictObject({ stdio: connectionSchema.optional(), http: connectionSchema.optional() })
      .refine(({ stdio, http }) => stdio ?? http, 'needs stdio or http')
      .describe('How to add the server on each transport. stdio is the usual one, where it is there.'),
    reload: steps.describe('How to make the client connect and list again.'),
    version: text.describe('Where to find the version; for a hosted client, the plan and the model.'),
    invoke: z
      .strictObject({ tool: steps, prompt: steps, resource: steps })
      .describe('How to get at each kind of entry. A step may hold {{server}}, and {{name}} for the entry.'),
    cleanup: steps,
  })
  .meta({ title: 'An mcp-lab operator script' });

export type OperatorScript = z.infer<typeof operatorScriptSchema>;
export type ConnectionSteps = z.infer<typeof connectionSchema>;
