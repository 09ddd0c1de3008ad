import { z } from 'zod';
import { stamp, wireEventSchemas } from '../../fixture-server/protocol/events.ts';

/** Faults after which the recording is not a whole account of the test, so that nothing in it is credited. */
export const FATAL_FAULTS = [
  'message-too-large',
  'recording-too-large',
  'output-too-large',
  'journal-failed',
  'lab-crashed',
  'lab-error',
] as const;

/** Faults of the lab or its model that leave the recording whole. */
const MODEL_FAULTS = ['model-unreadable', 'model-limit', 'model-error', 'model-declined'] as const;

/** Signs that time decided a miss, and not the client. They leave the recording whole too. */
const TIMING_FAULTS = ['lab-stalled', 'not-repeated'] as const;

export const FAULTS = [...FATAL_FAULTS, ...MODEL_FAULTS, ...TIMING_FAULTS, 'operator-reported'] as const;

const offeredTool = z.object({
  fixtureName: z.string().describe("The tool's name on the server."),
  name: z.string().describe('Its name as the model was shown it.'),
  description: z.string().optional(),
  inputSchema: z.unknown().optional(),
  namespace: z.string().optional(),
  through: z.string().optional().describe("The client's own tool through which the model has to call it."),
});

const part = z.object({
  role: z.string(),
  text: z.string().optional(),
  media: z
    .object({
      kind: z.string(),
      mediaType: z.string(),
      data: z.string(),
      length: z.int().optional().describe('How many characters `data` had, where only its start is kept.'),
    })
    .optional(),
  resultOf: z.string().optional().describe('The id of the call whose result this is part of.'),
  isError: z.boolean().optional(),
});

const notice = z.object({
  role: z.string(),
  text: z.string().describe('Only the sentences that concern the fixture. "[…]" stands for others between them.'),
  resultOf: z.string().optional().describe('The id of the call in whose result it stands.'),
});

const flags = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const toolSetup = z.object({
  toolFlags: z
    .array(
      z.object({
        flags,
        tools: z.array(z.string()).optional().describe('Their names in the request. Left out where it is all of them.'),
      }),
    )
    .optional()
    .describe("The provider settings of the fixture's tools that the request declares, hidden or not."),
  hiddenTools: z
    .array(z.string())
    .optional()
    .describe("The fixture's tools that the request declares, but defers or has withdrawn."),
  otherTools: z
    .object({
      shown: z.int().describe('Declared, and in `toolCount`.'),
      hidden: z.int().optional().describe('Declared, but deferred or withdrawn.'),
      inText: z.int().optional().describe("Declared as JSON in the conversation's text."),
      unnamed: z.int().optional().describe("With no name, as a provider's own web search is."),
    })
    .describe("How many tools are not the fixture's. A count that is left out is 0."),
});

const modelCall = z.object({ id: z.string(), name: z.string(), arguments: z.string().describe('JSON text.') });

export const eventSchema = z.discriminatedUnion('kind', [
  ...wireEventSchemas,
  z.object({
    ...stamp,
    kind: z.literal('client-start'),
    hasModel: z.boolean().nullable().describe('Null where the lab cannot know, as with --command.'),
    prompt: z.string().optional(),
    operated: z
      .object({ names: z.record(z.string(), z.string()) })
      .optional()
      .describe("Set where a person works the client. It gives the name on the wire of each of the case's entries."),
  }),
  z.object({ ...stamp, kind: z.literal('client-step'), step: z.enum(['login', 'restart']), text: z.string() }),
  z.object({ ...stamp, kind: z.literal('operator-note'), text: z.string() }),
  z.object({ ...stamp, kind: z.literal('client-output'), stream: z.enum(['stdout', 'stderr']), text: z.string() }),
  z.object({
    ...stamp,
    kind: z.literal('client-exit'),
    outcome: z.enum(['finished', 'crashed', 'timed-out', 'stopped']),
    detail: z.string(),
  }),
  z.object({
    ...stamp,
    kind: z.literal('model-request'),
    dialect: z.string(),
    model: z.string(),
    purpose: z.enum(['turn', 'side', 'count-tokens']),
    toolCount: z.int().describe("The declared tools that the model sees, the client's own included."),
    tools: z.array(offeredTool).optional().describe("The fixture's tools; left out where they have not changed."),
    retired: z
      .array(z.string())
      .optional()
      .describe('Tools that are still declared, but that the model is told are gone.'),
    parts: z.array(part).describe('What the request holds of the fixture that no earlier one of its kind did.'),
    notices: z
      .array(notice)
      .optional()
      .describe(
        'What the client itself says of the fixture or its results, and did not in an earlier one of its kind.',
      ),
    noticesLeftOut: z.int().optional().describe('How many more new notices there were than are kept.'),
    flags: flags
      .optional()
      .describe(
        "Provider settings, by their paths in the body or a header's name. Left out where they are as in the last request with the same purpose.",
      ),
    toolSetup: toolSetup.optional().describe('Left out where it is as in the last request with the same purpose.'),
  }),
  z.object({ ...stamp, kind: z.literal('model-reply'), text: z.string(), calls: z.array(modelCall) }),
  z.object({
    ...stamp,
    kind: z.literal('fault'),
    cause: z.enum(FAULTS),
    detail: z.string(),
    status: z
      .int()
      .nullish()
      .describe("With `model-error`, the provider's HTTP status. Null where its answer never came, or broke off."),
  }),
]);

export type Event = z.infer<typeof eventSchema>;
export type EventOf<Kind extends Event['kind']> = Extract<Event, { kind: Kind }>;
export type OfferedTool = z.infer<typeof offeredTool>;
export type Part = z.infer<typeof part>;
export type Notice = z.infer<typeof notice>;
export type Flags = z.infer<typeof flags>;
export type ToolSetup = z.infer<typeof toolSetup>;
export type ModelCall = z.infer<typeof modelCall>;

/** What the lab saw of a server that is not its own, beside the wire. No stored result holds one. */
export interface Note {
  seq: number;
  ms: number;
  kind: 'note';
  from: 'lab' | 'server';
  text: string;
}

export function eventsOf<Kind extends Event['kind']>(events: Event[], kind: Kind): EventOf<Kind>[] {
  return events.filter((event): event is EventOf<Kind> => event.kind === kind);
}

export function isFatalFault(event: Event): event is EventOf<'fault'> {
  return event.kind === 'fault' && (FATAL_FAULTS as readonly string[]).includes(event.cause);
}
