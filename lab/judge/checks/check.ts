import { z } from 'zod';
import type { Test } from '../../cases/schema.ts';
import { unique } from '../../util/collections.ts';
import type { StepResult, Verdict } from '../verdict.ts';
import type { View } from '../view.ts';

/** What the recording shows about one step. */
export type StepFinding = Omit<StepResult, 'role' | 'text'> & Pick<Verdict, 'measurement' | 'schema'>;

/** A named step: a pure function of the recording and of the case with its placeholders filled in. */
export interface Check<Options = never> {
  /** Part of the hash of each case that uses it. Raise it when the check could decide otherwise. */
  revision: number;
  summary: string;
  options: z.ZodType;
  run(view: View, options: Options, test: Test): StepFinding;
}

export function check<Options>(definition: Check<Options> & { options: z.ZodType<Options> }): Check {
  return definition;
}

export const NO_OPTIONS = z.strictObject({});

export const NEVER_SERVED = 'no request led the server to send it';

/** Words to add where what the model was given, after this event, points it to a file of the client's. */
export function inFile(view: View, after: { seq: number }): string {
  const pointed = view.arrivals.some(
    ({ seq, part }) => seq > after.seq && /<(test|cwd|home)>[\\/]/.test(part?.text ?? ''),
  );
  return pointed ? '; the model was pointed to a file' : '';
}

/** An absence shows something only once the client has finished. */
export function metIfFinished(view: View, ...proof: { seq: number }[]): StepFinding {
  return view.exit && view.finished ? met(...proof, view.exit) : unmet('the client did not finish');
}

export function met(...proof: { seq: number }[]): StepFinding {
  return { met: true, proof: seqsOf(proof) };
}

/** `shown` are the events that show the shortfall, if any do. */
export function unmet(detail: string, ...shown: { seq: number }[]): StepFinding {
  return { met: false, proof: seqsOf(shown), detail };
}

function seqsOf(events: { seq: number }[]): number[] {
  return unique(events.map(({ seq }) => seq)).sort((a, b) => a - b);
}
