// What is left of a result once the provider's refusals are counted.
import type { Step, Test } from '../cases/schema.ts';
import type { Event } from '../recording/events.ts';
import { plural, thousands } from '../util/text.ts';
import { toolBreach } from './caveats.ts';
import type { StepFinding } from './checks/check.ts';
import { type ProviderRule, rulesOf, toolLimitOf } from './provider-rules.ts';
import { examine } from './steps.ts';
import type { Caveat, Verdict } from './verdict.ts';
import { View } from './view.ts';

type Measurement = NonNullable<Verdict['measurement']>;

function ruleOf(caveat: Caveat): ProviderRule | undefined {
  const [dialect, id] = caveat.rule.split('/');
  return rulesOf(dialect).find((rule) => rule.id === id);
}

function withoutMedia(view: View, role: string): View {
  const strip = (event: Event): Event =>
    event.kind === 'model-request'
      ? { ...event, parts: event.parts.filter((part) => !(part.media && part.role === role)) }
      : event;
  return new View({ ...view.keys, traffic: view.events.map(strip) });
}

/**
 * A refusal ends the conversation, so it undoes every step that was shown by that request or after it, and none that
 * was shown before. A medium that is only ignored undoes no more than the steps that needed it.
 */
function undoes(caveat: Caveat, step: Step, view: View, test: Test): boolean {
  const { met, proof } = examine(view, step, test);
  const rule = ruleOf(caveat);
  if (rule && 'textOnlyRole' in rule) return met && !examine(withoutMedia(view, rule.textOnlyRole), step, test).met;
  return proof.some((seq) => seq >= caveat.seq);
}

/** The first caveat for which an expected step would not have been met with the real provider. */
export function decidingCaveat(caveats: Caveat[], view: View, test: Test): Caveat | undefined {
  return caveats.find((caveat) => test.expect.some((step) => undoes(caveat, step, view, test)));
}

/** The longest of the case's names up to which the provider takes them all, as the client passes them on. */
function cappedNames(measured: Measurement, rule: ProviderRule, view: View, test: Test): Measurement {
  const refused = view.turns.flatMap((turn) => turn.tools.filter((tool) => toolBreach(rule, tool, turn)));
  const shortest = Math.min(...refused.map(({ fixtureName }) => fixtureName.length));
  if (shortest > measured.value) return measured;
  const lengths = (test.server.tools ?? []).map(({ name }) => name.length);
  const value = Math.max(0, ...lengths.filter((length) => length < shortest));
  return { ...measured, value, text: `the provider refuses names of ${shortest} characters, and takes ${value}` };
}

/** The client's own tools count towards the provider's limit. */
function cappedTools(measured: Measurement, view: View): Measurement {
  const room = view.turns.map(
    ({ dialect, toolCount, tools }) =>
      toolLimitOf(dialect) - (toolCount - tools.filter(({ through }) => !through).length),
  );
  const value = Math.max(0, Math.min(...room));
  if (value >= measured.value) return measured;
  const text = `the provider takes ${thousands(value)} of ${plural(measured.of, 'tool')} beside the client's own`;
  return { ...measured, value, text };
}

/** The number that a case found, as far as it holds with the real provider. There is none where no smaller one is known. */
export function measurementOf(
  findings: StepFinding[],
  caveats: Caveat[],
  view: View,
  test: Test,
): Measurement | undefined {
  const index = findings.findIndex(({ measurement }) => measurement);
  const step = [...test.given, ...test.expect][index];
  let measured = findings[index]?.measurement;
  if (!step || !measured) return undefined;
  const check = 'check' in step ? step.check : undefined;
  for (const caveat of caveats) {
    const rule = ruleOf(caveat);
    if (check === 'name-limit' && rule && 'toolName' in rule) measured = cappedNames(measured, rule, view, test);
    else if (check === 'all-offered' && rule && 'maxTools' in rule) measured = cappedTools(measured, view);
    else if (undoes(caveat, step, view, test)) return undefined;
  }
  return measured;
}
