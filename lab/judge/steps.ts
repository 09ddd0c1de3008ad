import type { Step, Test } from '../cases/schema.ts';
import { inFile, met, metIfFinished, NEVER_SERVED, type StepFinding, unmet } from './checks/check.ts';
import { CHECKS } from './checks/index.ts';
import { matches } from './matches.ts';
import type { View } from './view.ts';

function request(view: View, method: string, params: unknown): StepFinding {
  const notification = method.startsWith('notifications/');
  const sent = notification ? view.fromClient.filter((each) => each.method === method) : view.requests(method);
  const found = sent.find((each) => matches(each.params, params));
  if (found) return met(found);
  const last = sent.at(-1);
  return last ? unmet('it was sent only with other parameters', last) : unmet('it was never sent');
}

function reaches(view: View, label: string): StepFinding {
  const sent = view.served(label);
  if (!sent) return unmet(NEVER_SERVED);
  const [arrival] = view.arrivalsOf(label);
  if (!arrival) return unmet(`the server sent it, and it was not passed on${inFile(view, sent)}`, sent);
  return { ...met(sent, arrival), evidence: arrival.evidence };
}

function absent(view: View, label: string): StepFinding {
  const sent = view.served(label);
  if (!sent) return unmet(NEVER_SERVED);
  const [arrival] = view.arrivalsOf(label);
  if (arrival) return unmet('it was passed on', sent, arrival);
  return metIfFinished(view, sent);
}

/** `step` and `test` have their placeholders filled in. */
export function examine(view: View, step: Step, test: Test): StepFinding {
  if ('request' in step) return request(view, step.request, step.params ?? {});
  if ('reaches' in step) return reaches(view, step.reaches);
  if ('absent' in step) return absent(view, step.absent);
  const check = CHECKS.get(step.check);
  if (!check) throw new Error(`The judge has no check "${step.check}".`);
  return check.run(view, check.options.parse(step.with ?? {}) as never, test);
}
