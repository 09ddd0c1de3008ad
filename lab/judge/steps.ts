import { isObject } from '../../fixture-server/json.ts';
import type { Step, Test } from '../cases/schema.ts';
import { type Finding, met, unmet } from './checks/check.ts';
import { CHECKS } from './checks/index.ts';
import type { View } from './view.ts';

/** An object may hold more than the pattern names. Arrays and scalars must be equal, types included. */
export function matches(value: unknown, pattern: unknown): boolean {
  if (Array.isArray(pattern)) {
    return (
      Array.isArray(value) && value.length === pattern.length && pattern.every((each, i) => matches(value[i], each))
    );
  }
  if (!isObject(pattern)) return value === pattern;
  return isObject(value) && Object.entries(pattern).every(([key, each]) => matches(value[key], each));
}

function request(view: View, method: string, params: unknown): Finding {
  const notification = method.startsWith('notifications/');
  const sent = notification ? view.fromClient.filter((each) => each.method === method) : view.requests(method);
  const found = sent.find((each) => matches(each.params, params));
  if (found) return met(found);
  return sent[0] ? unmet('it was sent, but with other parameters', sent[0]) : unmet('it was never sent');
}

function reaches(view: View, label: string): Finding {
  const sent = view.served(view.marker(label));
  if (!sent) return unmet('the server was never asked for it');
  const [arrival] = view.arrivalsOf(view.marker(label));
  if (!arrival) return unmet('the server sent it, and it was not passed on', sent);
  return { ...met(sent, arrival), evidence: arrival.evidence };
}

function absent(view: View, label: string): Finding {
  const sent = view.served(view.marker(label));
  if (!sent) return unmet('the server was never asked for it');
  const [arrival] = view.arrivalsOf(view.marker(label));
  if (arrival) return unmet('it was passed on', sent, arrival);
  return view.exit && view.finished ? met(sent, view.exit) : unmet('the client did not finish');
}

/** `step` and `test` have their placeholders filled in. */
export function examine(view: View, step: Step, test: Test): Finding {
  if ('request' in step) return request(view, step.request, step.params ?? {});
  if ('reaches' in step) return reaches(view, step.reaches);
  if ('absent' in step) return absent(view, step.absent);
  const check = CHECKS.get(step.check);
  if (!check) throw new Error(`The judge has no check "${step.check}".`);
  return check.run(view, check.options.parse(step.with ?? {}) as never, test);
}
