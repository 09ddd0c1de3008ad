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

const strings = z.record(z.string(), z.string());
const data = z.record(z.string(), z.unknown());

export const REGISTRIES = ['npm', 'pypi', 'go', 'conda'] as const;

const installSchema = z
  .strictObject({
    npm: z.string().optional(),
    pypi: z.string().optional(),
    go: z.string().optional().describe("A module, against which the driver's host.go is built."),
    conda: z.string().optional().describe('A package of conda-forge.'),
    version: z.string().describe('The version that runs when none is named.'),
    with: strings.optional().describe('Other packages that it needs, each with its version.'),
    node: z.int().optional().describe('The least major version of Node that it runs on.'),
  })
  .refine(
    (install) => REGISTRIES.filter((each) => install[each]).length === 1,
    `needs one of ${REGISTRIES.join(', ')}`,
  );

export type Install = z.infer<typeof installSchema>;

const profileSchema = z.strictObject({
  about: z.string(),
  cases: words.optional().describe('The only cases that it can be judged on.'),
  model: z.string().optional().describe('Another model name.'),
  entry: data.optional(),
  files: z.record(z.string(), data).optional(),
  args: words.optional().describe("Added to the driver's."),
  env: strings.optional(),
  settings: strings.optional(),
});

const loginSchema = z.strictObject({
  args: words.optional().describe('Its command for signing in. Left out, it signs in on connecting.'),
  before: words
    .optional()
    .describe('A command that connects, for a client whose login goes by the challenge that it last met.'),
  terminal: z.boolean().optional().describe('That command needs a terminal.'),
  answer: z
    .strictObject({ after: z.string(), type: z.string() })
    .optional()
    .describe('A line to type, once it has printed this.'),
  programs: z.array(words.min(1)).min(1).optional().describe("A host that can sign in, in place of the driver's."),
  entry: data.optional(),
  files: z.record(z.string(), data).optional(),
  env: strings.optional(),
  settings: strings.optional(),
});

export type Login = z.infer<typeof loginSchema>;

const SURFACE_NAMES = ['headless', 'web'] as const;

export type SurfaceName = (typeof SURFACE_NAMES)[number];

const surfaceSchema = z.strictObject({
  args: words.optional().describe("In place of the driver's."),
  entry: data.optional(),
  files: z.record(z.string(), data).optional(),
  env: strings.optional(),
  settings: strings.optional(),
});

/** `clients/<id>/driver.yaml`. docs/clients.md lists the placeholders that its strings may hold. */
export const driverSchema = z
  .strictObject({
    name: z.string(),
    homepage: z.url(),
    kind: z.enum(['agent', 'framework', 'tool', 'sdk']),
    surface: z
      .literal('web')
      .optional()
      .describe('Its host works a web interface in Chromium. Left out, the client is headless.'),
    surfaces: z
      .partialRecord(z.enum(SURFACE_NAMES), surfaceSchema)
      .refine((surfaces) => Object.keys(surfaces).length > 0, `needs one of ${SURFACE_NAMES.join(', ')}`)
      .optional()
      .describe('In place of `surface`, for a client with several: what each of them adds to the driver.'),
    install: installSchema,
    newest: z
      .strictObject({ version: z.string(), source: z.url() })
      .optional()
      .describe('The newest known release, where the driver runs an older one. Earlier cells are shown as old.'),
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
        media: z
          .strictObject({ image: z.string().optional(), audio: z.string().optional() })
          .optional()
          .describe('The model to use in a case with that medium.'),
        finish: z
          .strictObject({ tool: z.string(), with: data })
          .optional()
          .describe('The call with which its model has to end.'),
        idle: z
          .strictObject({ tool: z.string(), with: data })
          .optional()
          .describe('A call that changes nothing, with which its model gets another turn while the server starts.'),
        ownText: regularExpression
          .optional()
          .describe(
            "The client's own instructions inside a tool result. Only its notices about the server are stored.",
          ),
      })
      .optional(),
    entry: z
      .strictObject({ stdio: data.optional(), http: data.optional(), sse: data.optional() })
      .optional()
      .describe("The server as the client's configuration spells it, for each transport."),
    files: z
      .record(z.string(), data)
      .optional()
      .describe("JSON, YAML or TOML files, by their paths in the test's folder."),
    args: words.default([]),
    env: z.record(z.string(), z.string()).default({}),
    promptCommand: z.union([z.string(), words]).optional().describe('What a user types to get a prompt of the server.'),
    startSeconds: z
      .int()
      .positive()
      .optional()
      .describe('Added to the time limit, for a client that is slow to start.'),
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
    profiles: z
      .record(z.string().regex(CLIENT_ID), profileSchema)
      .optional()
      .describe('Common settings that change the answers.'),
    login: loginSchema.optional().describe('How it signs in with no person, and what it adds to the driver for that.'),
    notOffered: z
      .array(
        z.strictObject({
          cases: words,
          reason: z.string(),
          source: z.url(),
          except: z.string().optional().describe('A profile with whose setting the client does the work itself.'),
        }),
      )
      .default([])
      .describe('Cases for features that the client has only on another surface, or leaves wholly to its application.'),
    byApplication: z
      .array(z.strictObject({ cases: words, note: z.string() }))
      .default([])
      .describe('Cases in which the host does a part that the SDK leaves to its application.'),
  })
  .meta({ title: 'An mcp-lab driver' });

export type Driver = z.infer<typeof driverSchema>;

/** The driver of a project's own client, which need not be published anywhere. */
export const ownDriverSchema = driverSchema.partial({ install: true, homepage: true });

export type OwnDriver = z.input<typeof ownDriverSchema>;
