// What a manual session keeps on disk, so that it can be resumed.
import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { BREACHES } from '../cases/schema.ts';
import { STATUSES } from '../judge/verdict.ts';
import { localDir } from '../store/layout.ts';
import { replaceFile, writing } from '../system/files.ts';
import { UsageError } from '../util/errors.ts';
import { randomId, randomNonce, randomSecret } from '../util/ids.ts';

const attemptSchema = z.object({
  case: z.string(),
  /** That of its result. */
  id: z.string(),
  nonce: z.string(),
  secret: z.string(),
  /** Set once it has been opened. `after` counts the events that the recording `service` held by then. */
  opened: z.object({ at: z.iso.datetime(), service: z.string(), after: z.int() }).optional(),
  outcome: z
    .object({
      status: z.enum([...STATUSES, 'skipped', 'not-applicable']),
      breach: z.enum(BREACHES).nullish(),
      reason: z.string().nullable(),
    })
    .optional(),
});

const stateSchema = z.object({
  formatVersion: z.literal(1),
  run: z.string(),
  pid: z.int(),
  transport: z.enum(['stdio', 'http']),
  casesDir: z.string().optional(),
  address: z.object({ port: z.int(), secret: z.string(), publicOrigin: z.string().optional() }),
  console: z.object({ port: z.int(), token: z.string() }),
  who: z
    .object({
      id: z.string(),
      name: z.string(),
      version: z.string(),
      operator: z.string(),
      plan: z.string().optional(),
      model: z.string().optional(),
    })
    .optional(),
  /** The recording that is being added to, and what it serves. */
  service: z.object({ id: z.string(), serves: z.string() }).optional(),
  /** Set once the client is known to begin with `initialize` or `server/discover`. */
  opens: z.boolean().optional(),
  /** The latest attempt at each case. */
  attempts: z.array(attemptSchema),
  /** The nonces of the attempts that others have replaced. */
  spent: z.array(z.string()),
  /** The ids of the results that the operator keeps out of the file. */
  withheld: z.array(z.string()),
});

export type CaseAttempt = z.infer<typeof attemptSchema>;
export type State = z.infer<typeof stateSchema>;
export type OperatorIdentity = NonNullable<State['who']>;

export function newAttempt(caseId: string): CaseAttempt {
  return { case: caseId, id: randomId(), nonce: randomNonce(), secret: randomSecret() };
}

/** It holds secrets and traffic that is not redacted yet, so only its owner may open it. */
export function sessionFolder(results: string, client: string): string {
  return writing(results, () => {
    // A manual session that an earlier release left is under this name, and has to resume.
    const folder = join(localDir(results), 'sittings', client);
    mkdirSync(folder, { recursive: true });
    chmodSync(folder, 0o700);
    return folder;
  });
}

export function readState(folder: string): State | undefined {
  const file = join(folder, 'state.json');
  if (!existsSync(file)) return undefined;
  const { data, error } = stateSchema.safeParse(tryParse(readFileSync(file, 'utf8')));
  const [issue] = error?.issues ?? [];
  if (!issue) return data;
  const cause = `${z.core.toDotPath(issue.path) || 'the file'}: ${issue.message}`;
  throw new UsageError(`${file}: ${cause}. The session's results are safe. --fresh starts a new one.`);
}

export function writeState(folder: string, state: State): void {
  replaceFile(join(folder, 'state.json'), [JSON.stringify(state)]);
}
