import { z } from 'zod';

export const CLIENT_ID = /^[a-z0-9][a-z0-9._-]{0,63}$/;

const words = z.array(z.string());

const regularExpression = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}, 'is not a regular expression');

/** `clients/<id>/driver.yaml`. docs/clients.md lists the placeholders that its strings may hold. */
export const driverSchema = z
  .strictObject({
    name: z.string(),
    homepage: z.url(),
    kind: z.enum(['agent', 'sdk']),
    install: z.strictObject({
      npm: z.string().describe('The package to install.'),
      version: z.string().describe('The version that runs when none is named.'),
    }),
    programs: z.array(words.min(1)).min(1).describe('Ways to start it. The first whose last word is a file is used.'),
    version: z.strictObject({
      args: words,
      pattern: regularExpression.describe('Its first group is the version, in what those arguments print.'),
    }),
    transports: z.array(z.enum(['stdio', 'http', 'sse'])).min(1),
    revisions: words.optional().describe('The revisions that it can speak at all. Left out, each test finds out.'),
    model: z
      .strictObject({
        dialect: z.string(),
        name: z.string().describe('The model that the client is told to use.'),
        ownText: regularExpression
          .optional()
          .describe("The client's own instructions inside a tool result; never stored."),
      })
      .optional(),
    args: words.default([]),
    env: z.record(z.string(), z.string()).default({}),
    promptCommand: z.string().optional().describe('What a user types to get a prompt of the server.'),
    callTimeoutEnv: z
      .string()
      .optional()
      .describe('The variable that sets its timeout for a tool call, in milliseconds.'),
    reportedError: regularExpression
      .optional()
      .describe('Output that makes an exit with a failing status a reported MCP error, not a crash.'),
    settings: z
      .record(z.string(), z.string())
      .default({})
      .describe("What differs from the client's defaults, in words."),
    notOffered: z
      .array(z.strictObject({ cases: words, reason: z.string(), source: z.url() }))
      .default([])
      .describe('Cases for features that the client has only on another surface.'),
    byApplication: z
      .array(z.strictObject({ cases: words, note: z.string() }))
      .default([])
      .describe('Cases in which the host does a part that the SDK leaves to its application.'),
  })
  .meta({ title: 'An mcp-lab driver' });

export type Driver = z.infer<typeof driverSchema>;
