// Checks on the tool calls that reached the server.
import { parse } from 'lossless-json';
import { z } from 'zod';
import { asObject, asString, dig, type JsonObject, tryParse } from '../../../fixture-server/protocol/json.ts';
import { idKey } from '../../../fixture-server/protocol/jsonrpc.ts';
import type { Test } from '../../cases/schema.ts';
import type { Sent } from '../../recording/view.ts';
import { canonical } from '../../util/digest.ts';
import { clip, thousands } from '../../util/text.ts';
import type { View } from '../view.ts';
import { callIdsOf } from './arrival.ts';
import { check, met, NO_OPTIONS, unmet } from './check.ts';

const NEVER_CALLED = 'the tool was never called';

/** A call's arguments with each integer past 2^53 in the form in which a case writes it, so that digits are compared. */
function exactArguments({ text, params }: Sent): JsonObject {
  if (!/\d{16}/.test(text) || text.trimStart().startsWith('[')) return asObject(params.arguments);
  const number = (digits: string): unknown =>
    /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? `{{integer ${digits}}}` : Number(digits);
  return asObject(
    dig(parse(text, null, { parseNumber: number, onDuplicateKey: ({ newValue }) => newValue }), 'params', 'arguments'),
  );
}

function show(value: unknown): string {
  return value === undefined ? 'nothing' : clip(JSON.stringify(value).replace(/"\{\{integer (-?\d+)\}\}"/g, '$1'), 60);
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function cancellationOf(view: View, call: Sent): Sent | undefined {
  return view.fromClient.find(
    ({ method, params, seq }) =>
      method === 'notifications/cancelled' && seq > call.seq && idKey(params.requestId) === call.id,
  );
}

function askedArguments({ ask }: Test, tool: string): JsonObject {
  const [wanted = {}] = ask.flatMap((each) => ('call' in each && each.call === tool ? [each.with ?? {}] : []));
  return wanted;
}

/** A model that calls through a tool of the client's has the arguments one level down, perhaps as a string. */
function holdsArguments(text: string, wanted: JsonObject): boolean {
  const outer = asObject(tryParse(text));
  const inner = Object.values(outer).map((value) => (typeof value === 'string' ? tryParse(value) : value));
  return [outer, ...inner].some((each) => canonical([each]) === canonical([wanted]));
}

/** The client's answer to the model's call of a tool, where the call was as asked and the server never got it. */
function refusalOf(view: View, tool: string, test: Test): { seq: number } | undefined {
  if (view.calls(tool).length > 0) return undefined;
  const ids = callIdsOf(view, tool);
  const asAsked = view
    .of('model-reply')
    .flatMap(({ calls }) => calls)
    .filter((call) => ids.includes(call.id) && holdsArguments(call.arguments, askedArguments(test, tool)));
  return view.arrivals.find(({ part }) => asAsked.some(({ id }) => id === part?.resultOf));
}

export const CALL_CHECKS = {
  'arguments-intact': check({
    revision: 2,
    summary:
      'The server gets exactly the arguments that `tool` was asked to be called with. With `measure`, an argument, it reports how much of it came.',
    options: z.strictObject({ tool: z.string(), measure: z.string().optional() }),
    run(view, { tool, measure }, test) {
      const [call] = view.calls(tool);
      const refusal = refusalOf(view, tool, test);
      if (refusal) return unmet("the client refused the model's call", refusal);
      if (!call) return unmet(NEVER_CALLED);
      const wanted = askedArguments(test, tool);
      const got = exactArguments(call);
      const key = Object.keys({ ...wanted, ...got }).find(
        (each) => canonical({ value: wanted[each] }) !== canonical({ value: got[each] }),
      );
      const finding =
        key === undefined
          ? met(call)
          : unmet(`"${key}" was sent as ${show(wanted[key])} and came as ${show(got[key])}`, call);
      if (measure === undefined) return finding;
      const [whole = '', came = ''] = [asString(wanted[measure]), asString(got[measure])];
      const value = sharedStart(whole, came);
      const text = `argument ${value === whole.length ? 'whole' : 'cut'} at ${thousands(value)} characters`;
      return { ...finding, measurement: { value, of: whole.length, unit: 'characters', text } };
    },
  }),

  'call-refused': check({
    revision: 1,
    summary:
      'The model calls `tool` with the arguments asked for, and the client answers it without calling the server.',
    options: z.strictObject({ tool: z.string() }),
    run(view, { tool }, test) {
      const refusal = refusalOf(view, tool, test);
      return refusal ? met(refusal) : unmet('no such call was refused');
    },
  }),

  'prompt-arguments-intact': check({
    revision: 1,
    summary: 'The server gets exactly the arguments that `prompt` was asked for with, and no others.',
    options: z.strictObject({ prompt: z.string() }),
    run(view, { prompt }, test) {
      const [wanted = {}] = test.ask.flatMap((ask) =>
        'prompt' in ask && ask.prompt === prompt ? [ask.with ?? {}] : [],
      );
      const requests = view.requests('prompts/get').filter(({ params }) => params.name === prompt);
      const exact = requests.find(({ params }) => canonical(asObject(params.arguments)) === canonical(wanted));
      if (exact) return met(exact);
      const last = requests.at(-1);
      return last
        ? unmet(`the arguments came as ${show(last.params.arguments)}`, last)
        : unmet('it was never asked for');
    },
  }),

  'name-limit': check({
    revision: 1,
    summary: 'Every tool is called under its true name. It reports the length up to which all were.',
    options: NO_OPTIONS,
    run(view, _options, test) {
      const names = (test.server.tools ?? []).map(({ name }) => name).sort((a, b) => a.length - b.length);
      const failed = names.findIndex((name) => view.calls(name).length === 0);
      const worked = failed === -1 ? names : names.slice(0, failed);
      const [value = 0, of = 0] = [worked.at(-1)?.length, names.at(-1)?.length];
      const text =
        failed === -1
          ? `names of up to ${of} characters work`
          : `names fail at ${names[failed]?.length} characters, and work at ${value}`;
      const calls = worked.flatMap((name) => view.calls(name).slice(0, 1));
      return {
        ...(failed === -1 ? met(...calls) : unmet(text, ...calls)),
        measurement: { value, of, unit: 'characters', text },
      };
    },
  }),

  overlapped: check({
    revision: 1,
    summary: 'The second tool call is answered before the first.',
    options: NO_OPTIONS,
    run(view) {
      const [first, second] = view.requests('tools/call');
      if (!first?.response || !second?.response) return unmet('two calls were not made and answered');
      const reversed = second.response.seq < first.response.seq;
      return reversed
        ? met(first, second, second.response, first.response)
        : unmet('the client made the calls one after the other', first.response, second);
    },
  }),

  'progress-token': check({
    revision: 1,
    summary: 'A tool call carries a progress token.',
    options: NO_OPTIONS,
    run(view) {
      const calls = view.requests('tools/call');
      const call = calls.find(({ params }) =>
        ['string', 'number'].includes(typeof dig(params, '_meta', 'progressToken')),
      );
      return call ? met(call) : unmet('the call carried no progress token', ...calls.slice(0, 1));
    },
  }),

  'gave-up': check({
    revision: 1,
    summary: 'The client stops waiting for its call: `marker` does not arrive.',
    options: z.strictObject({ marker: z.string() }),
    run(view, { marker }) {
      const [call, arrival] = [view.requests('tools/call')[0], view.arrivalsOf(marker)[0]];
      if (!call) return unmet(NEVER_CALLED);
      return arrival ? unmet('the client waited for the result, so its timeout was not in force', arrival) : met(call);
    },
  }),

  cancelled: check({
    revision: 2,
    summary: 'The first tool call is cancelled by `notifications/cancelled`. The notice may cross the answer.',
    options: NO_OPTIONS,
    run(view) {
      const [call] = view.requests('tools/call');
      if (!call) return unmet(NEVER_CALLED);
      const notice = cancellationOf(view, call);
      return notice ? met(call, notice) : unmet('the server was not told to stop', call);
    },
  }),

  waited: check({
    revision: 1,
    summary: 'The client waits for a slow call, and `marker` arrives. It reports how long it waited.',
    options: z.strictObject({ marker: z.string(), seconds: z.number() }),
    run(view, { marker, seconds }) {
      const [call, arrival] = [view.requests('tools/call')[0], view.arrivalsOf(marker)[0]];
      if (!call) return unmet(NEVER_CALLED);
      const signs = [cancellationOf(view, call), view.turns.find(({ seq }) => seq > call.seq), view.exit];
      const [end = call] = signs.filter((sign) => sign !== undefined).sort((a, b) => a.seq - b.seq);
      const value = arrival ? seconds : Math.min(seconds, Math.round((end.ms - call.ms) / 1000));
      const text = arrival ? `waits at least ${seconds} s` : `gives up after ${value} s`;
      return {
        ...(arrival ? met(call, arrival) : unmet(text, call, end)),
        measurement: { value, of: seconds, unit: 'seconds', text },
      };
    },
  }),
};
