import { z } from 'zod';
import type { FixtureContext } from '../context/call.ts';
import type { Behaviour, BehaviourHooks } from './behaviour.ts';
import { HTTP } from './http.ts';
import { LISTS } from './lists.ts';
import { NEGOTIATION } from './negotiation.ts';
import { NOTIFICATIONS } from './notifications.ts';
import { REQUESTS } from './requests.ts';
import { SIZES } from './sizes.ts';
import { STDIO } from './stdio.ts';
import { TASKS } from './tasks.ts';
import { TIMING } from './timing.ts';

export const BEHAVIOURS: Record<string, Behaviour> = {
  ...NEGOTIATION,
  ...TIMING,
  ...LISTS,
  ...NOTIFICATIONS,
  ...REQUESTS,
  ...TASKS,
  ...SIZES,
  ...STDIO,
  ...HTTP,
};

/** Behaviours by name, each with its options. */
export const behavioursSchema: z.ZodType<Record<string, unknown>> = z.strictObject(
  Object.fromEntries(
    Object.entries(BEHAVIOURS).map(([name, { options, summary }]) => [name, options.optional().describe(summary)]),
  ),
);

/** In the order of `BEHAVIOURS`, outermost first, because the order of keys in a case is outside its hash. */
export function startBehaviours(
  chosen: Record<string, unknown> | undefined,
  fixture: FixtureContext,
): BehaviourHooks[] {
  return Object.entries(BEHAVIOURS).flatMap(([name, { start }]) =>
    chosen?.[name] === undefined ? [] : [start(chosen[name] as never, fixture)],
  );
}
