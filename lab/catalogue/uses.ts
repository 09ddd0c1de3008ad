import { BEHAVIOURS } from '../../fixture-server/behaviours/index.ts';
import { AUTH_REVISION } from '../../fixture-server/core/auth-options.ts';
import { FIXTURE_REVISION } from '../../fixture-server/core/fixture.ts';
import {
  REVISIONS,
  type Revision,
  STATELESS_REVISION,
  type Transport,
} from '../../fixture-server/protocol/revisions.ts';
import type { Test } from '../cases/schema.ts';
import { CHECKS } from '../judge/checks/index.ts';

/** Today's revision of each piece of code that a case relies on by name. */
export function revisionsUsed({ server, given, expect, rules = [] }: Omit<Test, 'uses'>): Record<string, number> {
  const uses: Record<string, number> = { fixture: FIXTURE_REVISION };
  if (server.auth) uses.auth = AUTH_REVISION;
  for (const name of Object.keys(server.behaviours ?? {})) uses[`behaviour:${name}`] = BEHAVIOURS[name]?.revision ?? 0;
  for (const step of [...given, ...expect, ...rules.flatMap(({ when = [] }) => when)]) {
    if ('check' in step) uses[`check:${step.check}`] = CHECKS.get(step.check)?.revision ?? 0;
  }
  return uses;
}

/** The protocol revisions of a case's fixture. The stateless one does not define the HTTP+SSE transport. */
export function revisionsSpoken({ server, revisions }: Test, transport: Transport): Revision[] {
  const all = server.speaks ?? revisions ?? [...REVISIONS];
  return all.filter((revision) => transport !== 'sse' || revision !== STATELESS_REVISION);
}
