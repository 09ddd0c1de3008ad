import { z } from 'zod';

/** Part of the hash of each case with `auth`. Raise it when the same options would put something else on the wire. */
export const AUTH_REVISION = 1;

const scopes = z.array(z.string().regex(/^[!#-[\]-~]+$/)).min(1);

/** The `auth` block of a case's server. With no option set, every usual way to sign in works. */
export const authSchema = z.strictObject({
  resourceMetadata: z
    .enum(['challenge', 'path', 'root', 'none'])
    .optional()
    .describe("The one place where it is. With none, the authorization server is at the fixture's own origin."),
  serverMetadata: z.enum(['oauth', 'openid']).optional().describe('The one kind that is published.'),
  issuerPath: z.boolean().optional().describe('The issuer has a path.'),
  identity: z
    .enum(['document', 'pre-registered', 'client-credentials'])
    .optional()
    .describe('How a client is known, in place of dynamic registration.'),
  secret: z.enum(['basic', 'post']).optional().describe('Registration issues a secret, which has to be sent this way.'),
  lazy: z.boolean().optional().describe('Only a tool call needs a token.'),
  challengeScopes: scopes.optional().describe('Named in the 401, and needed.'),
  supportedScopes: scopes.optional().describe("In the resource's metadata. Needed, where the 401 names none."),
  stepUp: z
    .enum(['granted', 'never'])
    .optional()
    .describe('A tool call needs one more scope, which is or is not given.'),
  lifetime: z
    .int()
    .min(1)
    .max(30)
    .optional()
    .describe('Seconds that a token lasts. The reply to each tool but the last waits until its token has expired.'),
  rotate: z.boolean().optional().describe('A refresh token works once.'),
  flaw: z
    .enum(['no-pkce', 'wrong-state', 'wrong-iss', 'issuer-mismatch', 'resource-mismatch'])
    .optional()
    .describe('What is wrong, so that the client has to stop. All else works, for a client that does not.'),
});

export type AuthOptions = z.infer<typeof authSchema>;

export const STEP_UP_SCOPE = 'lab:write';

/** A client that never stops asking is refused at this many authorization requests. */
export const MAX_AUTHORIZATIONS = 10;
