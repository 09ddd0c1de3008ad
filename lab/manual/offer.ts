// Which cases a person can be asked to run.
import { REVISIONS } from '../../fixture-server/protocol/revisions.ts';
import { placeholdersIn } from '../cases/placeholders.ts';
import type { Case } from '../cases/schema.ts';
import { loadCases } from '../catalogue/load.ts';
import { defaults } from '../drivers/load.ts';
import { UsageError } from '../util/errors.ts';

export type OperatorTransport = 'stdio' | 'http';

/** The checks that look only at what the client itself sends. In any other, a real model's wording would decide. */
const ON_THE_WIRE = new Set([
  ...['answered', 'asked-again', 'declares', 'follows', 'form-filled', 'listed', 'names-a-root', 'new-session'],
  ...['probed', 'progress-token', 'resumed', 'server-sent', 'state-echoed', 'stopped', 'subscribed'],
  ...['told-capabilities', 'asks-for-scopes', 'bearer-everywhere', 'challenged', 'document-identity'],
  ...['names-resource', 'oauth-step', 'signed-in', 'stepped-up', 'took-logs', 'never-asks'],
  ...['listed-and-read', 'prompt-arguments-intact'],
]);

/** What a real model can be trusted to repeat. */
const SHORT_TEXT = new Set(['nonce', 'marker']);

const PLAIN_FIELDS = new Set(['name', 'reply', 'later', 'error', 'uri', 'mimeType', 'arguments', 'outputSchema']);

/** Why a case is not offered to an operator, if it is not. */
export function whyNotOffered({ test, tags }: Case, transport?: OperatorTransport, hosted = false): string | undefined {
  const steps = [...test.given, ...test.expect];
  const seenByModel =
    test.needs === 'model' ||
    steps.some((step) => 'absent' in step) ||
    placeholdersIn(test).some(({ name }) => !SHORT_TEXT.has(name));
  if (seenByModel) return "It needs the stand-in model's view.";
  const { flaw, stepUp, identity = 'document' } = test.server.auth ?? {};
  if (flaw || stepUp === 'never') return 'A client that stops by itself could not be told from a person who stops it.';
  if (identity !== 'document') return 'It needs a configuration of its own.';
  if (test.server.auth && hosted) return "Its authorization server is on loopback, out of a hosted client's reach.";
  if (steps.some((step) => 'check' in step && !ON_THE_WIRE.has(step.check)))
    return "It needs the stand-in model's view, or a client that the lab starts and ends.";
  if (test.client) return 'It needs a configuration of its own.';
  if (tags.includes('slow') || test.unless) return 'It is too slow for a manual session.';
  const usable = transport ? [transport] : ['stdio', 'http'];
  const applies = test.transports?.some((each) => usable.includes(each)) ?? true;
  return applies ? undefined : `It is not a case for ${usable.join(' or ')}.`;
}

/** Whether a case is the same test when its entries are renamed and listed among those of other cases. */
export function sharesList({ test }: Case): boolean {
  const { tools, prompts = [], resources = [], ...rest } = test.server;
  const entries = [...(tools ?? []), ...prompts, ...resources];
  const listed = entries.map(({ reply: _reply, later: _later, error: _error, ...fields }) => ({ ...fields, uri: '' }));
  return (
    Object.keys(rest).length === 0 &&
    // Declaring no tools may be the point of a case.
    tools !== undefined &&
    entries.every((entry) => /^[a-z]+$/.test(entry.name) && Object.keys(entry).every((key) => PLAIN_FIELDS.has(key))) &&
    placeholdersIn(listed).length === 0 &&
    resources.every(({ uri }) => /^[\w:/]+\{\{nonce\}\}$/.test(uri)) &&
    test.ask.every((ask) => !('read' in ask) || resources.some(({ uri }) => uri === ask.read)) &&
    test.ask.every((ask) => !('complete' in ask || 'subscribe' in ask)) &&
    [...test.given, ...test.expect].every((step) => !('check' in step)) &&
    REVISIONS.toSorted()
      .slice(-2)
      .every((revision) => test.revisions?.includes(revision) ?? true)
  );
}

export interface Choice {
  cases?: string[] | undefined;
  casesDir?: string | undefined;
  /** Where the user's own tunnel shows the fixture's port. */
  publicUrl?: string | undefined;
}

/** The cases of a manual session, those that share a list first, and those that were asked for but are not offered. */
export function offeredCases(
  { cases, casesDir, publicUrl }: Choice,
  transport: OperatorTransport,
): { offered: Case[]; refused: string[] } {
  const patterns = cases?.length || casesDir !== undefined ? cases : defaults().manual;
  const chosen = loadCases({ folder: casesDir, patterns });
  const offered = chosen.filter((each) => !whyNotOffered(each, transport, publicUrl !== undefined));
  const refused = chosen
    .filter((each) => !offered.includes(each))
    .map((each) => `${each.id} is not offered: ${whyNotOffered(each, transport, publicUrl !== undefined)}`);
  if (offered.length === 0) throw new UsageError(refused.join('\n'));
  return { offered: offered.toSorted((a, b) => Number(sharesList(b)) - Number(sharesList(a))), refused };
}
