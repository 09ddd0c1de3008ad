import { type Definition, testSchema } from '../cases/schema.ts';
import { revisionsUsed } from '../cases/uses.ts';
import { canonical } from '../digest.ts';
import { judge } from '../judge/judge.ts';
import type { Verdict } from '../judge/verdict.ts';
import { JUDGE_VERSION } from '../judge/versions.ts';
import type { Result } from './result.ts';

/** A verdict without its wording, lint and caveats, which may be improved without a new judge version. */
function substance({
  status,
  cause,
  protocolVersion,
  offeredVersion,
  steps,
  ...more
}: Verdict): Record<string, unknown> {
  return {
    measurement: more.measurement && [more.measurement.value, more.measurement.of],
    markers: more.markers,
    capabilities: more.capabilities,
    declaredButFailed: more.declaredButFailed,
    schema: more.schema && [more.schema.sent, more.schema.offered],
    status,
    cause,
    protocolVersion,
    offeredVersion,
    steps: steps.map(({ text: _text, detail: _detail, ...step }) => step),
  };
}

/** The fields in which today's judge disagrees with a result, or why it is not the judge of that result. */
export function judgeAgain(result: Result, definition: Definition): { differences: string[] } | { cannot: string } {
  if (result.judgeVersion !== JUDGE_VERSION)
    return {
      cannot: `version ${result.judgeVersion} of the judge decided it, and this lab has version ${JUDGE_VERSION}`,
    };
  const test = testSchema.safeParse(definition.test).data;
  if (!test) return { cannot: 'its case has a form that this lab does not know' };
  for (const [name, revision] of Object.entries(revisionsUsed(test))) {
    if (!name.startsWith('check:') || test.uses[name] === revision) continue;
    const here = revision === 0 ? 'no such check' : `revision ${revision}`;
    return { cannot: `it used revision ${test.uses[name]} of ${name}, and this lab has ${here}` };
  }
  const [stored, again] = [substance(result), substance(judge(test, result))];
  const differences = Object.keys(again)
    .filter((field) => canonical(stored[field] ?? null) !== canonical(again[field] ?? null))
    .map((field) =>
      typeof again[field] === 'string' ? `${field} ${again[field]}, not ${stored[field]}` : `other ${field}`,
    );
  return { differences };
}
