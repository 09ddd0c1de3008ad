import type { z } from 'zod';
import type { Call, Handler } from '../call.ts';
import type { Fixture } from '../fixture.ts';
import type { JsonObject } from '../json.ts';

type Around = (call: Call, next: Handler) => JsonObject | Promise<JsonObject>;

/** Where a behaviour can step in. */
export interface Hooks {
  /** Around every request, before the fixture has checked it. */
  receive?: Around;
  /** Around the answer to a request that the fixture accepts. */
  answer?: Around;
}

/** A named oddity that a case can switch on. */
export interface Behaviour<Options = never> {
  /** Part of the hash of each case that uses it. Raise it when the behaviour changes. */
  revision: number;
  summary: string;
  options: z.ZodType;
  start(options: Options, fixture: Fixture): Hooks;
}

export function behaviour<Options>(definition: Behaviour<Options> & { options: z.ZodType<Options> }): Behaviour {
  return definition;
}
