// Checks on how the client met what the server asked of it.
import { z } from 'zod';
import { INPUT_KEY } from '../../../fixture-server/behaviours/requests.ts';
import { asArray, asObject, dig, type JsonObject } from '../../../fixture-server/protocol/json.ts';
import type { Sent } from '../../recording/view.ts';
import { clip } from '../../util/text.ts';
import { answerError } from '../lint/messages.ts';
import { matches } from '../matches.ts';
import type { View } from '../view.ts';
import { check, met, NO_OPTIONS, type StepFinding, unmet } from './check.ts';

interface Question {
  seq: number;
  method: string;
  params: JsonObject;
  answer: { seq: number; result: unknown; error?: unknown } | undefined;
}

/** What the server asked first, by a request or by `input_required`, with the client's answer. */
function questionIn(view: View): Question | undefined {
  const request = view.fromServer.find(({ id }) => id !== undefined);
  if (request) return { ...request, answer: request.response };
  const calls = view.requests('tools/call');
  const asking = calls.find(({ response }) => response?.result?.inputRequests)?.response;
  if (!asking) return undefined;
  const { method, params } = asObject(dig(asking.result, 'inputRequests', INPUT_KEY));
  const retry = calls.find((call) => call.seq > asking.seq && dig(call.params, 'inputResponses', INPUT_KEY));
  const answer = retry && { seq: retry.seq, result: dig(retry.params, 'inputResponses', INPUT_KEY) };
  return { seq: asking.seq, method: String(method), params: asObject(params), answer };
}

/** Decides on an answer that was given. `wrong` says what is amiss with it. */
function onAnswer(
  view: View,
  wrong: (answer: NonNullable<Question['answer']>, question: Question) => string | undefined,
): StepFinding {
  const question = questionIn(view);
  if (!question) {
    const refusal =
      view.capabilityRefusal ?? view.requests('tools/call').find(({ response }) => response?.result?.isError)?.response;
    const said = refusal?.error?.message ?? dig(asArray(refusal?.result?.content)[0], 'text');
    return refusal
      ? unmet(`the server could not ask. ${String(said).replace(/\.$/, '')}`, refusal)
      : unmet('the server never got to ask');
  }
  if (!question.answer) return unmet(`${question.method} was not answered`, question);
  const detail = wrong(question.answer, question);
  return detail ? unmet(detail, question, question.answer) : met(question, question.answer);
}

/** Each call that was answered with a `requestState`, and the call that came next. */
function roundsIn(view: View): { call: Sent; retry: Sent | undefined }[] {
  const calls = view.requests('tools/call');
  return calls.flatMap((call, index) =>
    call.response?.result?.requestState ? [{ call, retry: calls[index + 1] }] : [],
  );
}

const pattern = z.record(z.string(), z.unknown());

export const REQUEST_CHECKS = {
  answered: check({
    revision: 1,
    summary:
      "The server's question gets a well-formed answer that matches `result`, or an `error` that matches, as a subset.",
    options: z.strictObject({ result: pattern.optional(), error: pattern.optional() }),
    run: (view, wanted) =>
      onAnswer(view, ({ result, error }, { method }) => {
        const fits = wanted.error ? matches(error, wanted.error) : matches(result, wanted.result ?? {});
        if (!fits)
          return `the answer was ${error ? 'the error ' : ''}${clip(JSON.stringify(error ?? result ?? null), 120)}`;
        return wanted.error ? undefined : answerError(method, result);
      }),
  }),

  'names-a-root': check({
    revision: 1,
    summary: 'The answer to `roots/list` has at least one root.',
    options: NO_OPTIONS,
    run: (view) =>
      onAnswer(view, ({ result }) =>
        asArray(dig(result, 'roots')).length > 0 ? undefined : 'the answer names no root',
      ),
  }),

  'form-filled': check({
    revision: 1,
    summary: 'An elicitation form is accepted, with content that fits its schema.',
    options: NO_OPTIONS,
    run: (view) =>
      onAnswer(view, ({ result }, { params }) => {
        if (dig(result, 'action') !== 'accept')
          return `the form was not accepted: ${clip(JSON.stringify(result ?? 'an error'), 80)}`;
        const [issue] =
          z.fromJSONSchema(asObject(params.requestedSchema)).safeParse(dig(result, 'content')).error?.issues ?? [];
        return issue && `the content does not fit the form at "${z.core.toDotPath(issue.path)}"`;
      }),
  }),

  retried: check({
    revision: 1,
    summary: 'The client retries a call that got a `requestState`, with this `fault`: `other-state` or `same-id`.',
    options: z.strictObject({ fault: z.enum(['other-state', 'same-id']) }),
    run(view, { fault }) {
      const faulty = roundsIn(view).find(({ call, retry }) => {
        // A call that the model made afresh is no retry.
        if (!retry || view.of('model-reply').some(({ seq }) => seq > call.seq && seq < retry.seq)) return false;
        return fault === 'same-id'
          ? retry.id === call.id
          : retry.params.requestState !== call.response?.result?.requestState;
      });
      return faulty?.retry ? met(faulty.call, faulty.retry) : unmet('there was no such retry');
    },
  }),

  'state-echoed': check({
    revision: 1,
    summary: 'Each `requestState` comes back exactly, in a request with a new id.',
    options: NO_OPTIONS,
    run(view) {
      const rounds = roundsIn(view);
      for (const { call, retry } of rounds) {
        if (!retry) return unmet('the request was not made again', call.response ?? call);
        if (retry.params.requestState !== call.response?.result?.requestState)
          return unmet('the state was changed or left out', retry);
        if (retry.id === call.id) return unmet('the retry has the id of the first request', retry);
      }
      return rounds.length > 0
        ? met(...rounds.flatMap(({ call, retry }) => [call.response ?? call, retry ?? call]))
        : unmet('the server never got to ask');
    },
  }),
};
