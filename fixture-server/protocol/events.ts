import { isUtf8 } from 'node:buffer';
import { z } from 'zod';

/** The place of an event in its recording. */
export const stamp = {
  seq: z.int().describe('Position in the recording, from 1.'),
  ms: z.number().describe('Milliseconds since the test began.'),
};

/** Where on the wire an event took place. */
const place = {
  server: z.string().optional().describe("The server's name. Left out where the default server is the only one."),
  connection: z.int().describe('Which server process or HTTP exchange, from 1.'),
};
const headers = z.record(z.string(), z.string());

export const OAUTH_STEPS = [
  'resource-metadata',
  'server-metadata',
  'client-document',
  'register',
  'authorize',
  'callback',
  'token',
  'other',
] as const;
export type OAuthStep = (typeof OAUTH_STEPS)[number];

const oauth = { ...stamp, ...place, step: z.enum(OAUTH_STEPS) };
const fields = z.record(z.string(), z.unknown());

/** What the fixture's transports record. */
export const wireEventSchemas = [
  z.object({
    ...stamp,
    kind: z.literal('message'),
    ...place,
    from: z.enum(['client', 'server']),
    text: z.string().describe('The message as it came, without its line ending.'),
    ending: z.enum(['crlf', 'none']).optional().describe('On stdio, a line ending other than LF.'),
    eventId: z.string().optional().describe('On an event stream, the id of its event.'),
    base64: z.string().optional().describe('The bytes, where they are not UTF-8.'),
  }),
  z.object({
    ...stamp,
    kind: z.literal('server-start'),
    ...place,
    args: z.array(z.string()).describe("The server's arguments, after the lab's own."),
    env: headers.describe('The values of the variables that the case configured.'),
    keyIn: z.array(z.string()).describe("The variables that held the model's key."),
  }),
  z.object({
    ...stamp,
    kind: z.literal('server-stop'),
    ...place,
    how: z.enum(['stdin-closed', 'signal', 'killed', 'crashed', 'left-running']),
    signal: z.string().optional(),
  }),
  z.object({ ...stamp, kind: z.literal('server-stderr'), ...place, bytes: z.int() }),
  z.object({
    ...stamp,
    kind: z.literal('http-request'),
    ...place,
    method: z.string(),
    path: z.string(),
    headers,
    foreign: z.enum(['host', 'origin', 'path']).optional().describe("Why it did not reach this test's endpoint."),
  }),
  z.object({ ...stamp, kind: z.literal('http-response'), ...place, status: z.int(), headers }),
  z.object({
    ...stamp,
    kind: z.literal('http-close'),
    ...place,
    by: z.enum(['client', 'server']).describe('Who ended a stream, or a request that had no response yet.'),
  }),
  z.object({
    ...oauth,
    kind: z.literal('oauth-request'),
    method: z.string(),
    url: z.string().describe('Without its query.'),
    params: fields.describe('From the query and the body. Tokens, codes and secrets are fingerprints.'),
    authorization: z.string().optional(),
  }),
  z.object({
    ...oauth,
    kind: z.literal('oauth-response'),
    status: z
      .int()
      .describe('0 where the browser did not go, or nothing listened. 499 where a callback had no answer.'),
    body: fields.optional(),
    location: z.string().optional(),
  }),
] as const;

export type WireEvent = z.infer<(typeof wireEventSchemas)[number]>;

/** An event before the recorder has given it its place. */
export type Unstamped<E> = E extends unknown ? Omit<E, keyof typeof stamp> : never;

/** The fields that keep a client's bytes exactly, even where they are not text. */
export function asReceived(bytes: Buffer): { text: string; base64?: string } {
  const text = bytes.toString('utf8');
  return isUtf8(bytes) ? { text } : { text, base64: bytes.toString('base64') };
}
