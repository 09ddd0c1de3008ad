// Checks on the form in which something arrived.
import { z } from 'zod';
import { stringsIn, tryParse } from '../../../fixture-server/protocol/json.ts';
import { agreements } from '../../cases/markers.ts';
import { thousands } from '../../util/text.ts';
import { type Arrival, usesModel } from '../evidence.ts';
import type { View } from '../view.ts';
import { check, inFile, met, metIfFinished, NEVER_SERVED, type StepFinding, unmet } from './check.ts';

const marker = z.string();

/** Some providers have no flag for a failed call, and output has none, so words count too. */
export const SAYS_ERROR = /error(?![\\"']*\s*[:=]\s*(false|null|none|undefined|nil))|fail/i;

/** Clients that wrap a result in JSON may escape what is not ASCII. That loses nothing. */
function unescaped(text: string): string {
  return text.replace(/\\+u([0-9a-f]{4})/gi, (_escape, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** Of a client's output, the line with this text; of a model request, the whole part. */
function surroundings({ part, text }: Arrival, needle: string): string {
  return part ? text : (text.split('\n').find((line) => line.includes(needle)) ?? '');
}

/** Decides on the arrivals of a marker that did arrive. */
function onArrival(view: View, label: string, holds: (arrival: Arrival) => boolean, otherwise: string): StepFinding {
  const [sent, arrivals] = [view.served(label), view.arrivalsOf(label)];
  if (!sent) return unmet(NEVER_SERVED);
  const good = arrivals.find(holds);
  if (good) return { ...met(sent, good), evidence: good.evidence };
  return arrivals[0] ? unmet(otherwise, arrivals[0]) : unmet(`it was not passed on${inFile(view, sent)}`, sent);
}

/** How many of a source's characters arrived in all, and how many of them from its start without a gap. */
export function coverage(
  view: Pick<View, 'arrivals'>,
  source: string,
): { total: number; head: number; seq: number | undefined } {
  const sourceOf = (found: string): { text: string; at: number } | undefined =>
    source.includes(found) ? { text: source, at: source.indexOf(found) } : undefined;
  const spans = view.arrivals
    .flatMap(({ seq, text }) =>
      agreements(unescaped(text), sourceOf).map(({ from, to, shift }) => ({ seq, from: from + shift, to: to + shift })),
    )
    .sort((a, b) => a.from - b.from);
  let [total, head, reached] = [0, 0, 0];
  for (const { from, to } of spans) {
    if (from <= head) head = Math.max(head, to);
    total += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return { total, head, seq: spans[0]?.seq };
}

export const ARRIVAL_CHECKS = {
  whole: check({
    revision: 1,
    summary:
      'The text that holds `marker` arrives unchanged. With `measure`, a word for that text, it reports how much did.',
    options: z.strictObject({ marker, measure: z.string().optional() }),
    run(view, { marker: label, measure }) {
      const sent = view.served(label);
      const source = sent && stringsIn(tryParse(sent.text)).find((text) => text.includes(sent.form));
      if (!sent || !source) return unmet(NEVER_SERVED);
      const { total, head, seq } = coverage(view, source);
      const [all, some] = [thousands(source.length), thousands(total)];
      const partly = total > 0 && total === head ? `cut at ${some} characters` : `${some} of ${all} characters arrived`;
      const words = total === source.length ? `whole at ${all} characters` : partly + inFile(view, sent);
      const shown = [sent, ...(seq === undefined ? [] : [{ seq }])];
      const finding =
        total === source.length
          ? met(...shown)
          : unmet(measure ? words : `it was changed after ${head} characters`, ...shown);
      const text = `${measure}${total === source.length || partly.startsWith('cut') ? '' : ':'} ${words}`;
      return measure
        ? { ...finding, measurement: { value: total, of: source.length, unit: 'characters', text } }
        : finding;
    },
  }),

  media: check({
    revision: 1,
    summary:
      'The bytes of `marker` arrive as media, not as Base64 text. With `anyBytes`, other bytes of the same `kind` will do. With `orOutput`, a client that has no model need only put them out.',
    options: z.strictObject({
      marker,
      kind: z.enum(['image', 'audio']),
      anyBytes: z.boolean().optional(),
      orOutput: z.boolean().optional(),
    }),
    run(view, { marker: label, kind, anyBytes, orOutput }) {
      const isMedia = ({ part }: Arrival): boolean => part?.media?.mediaType.startsWith(`${kind}/`) === true;
      const sent = view.served(label);
      const other = sent && view.arrivals.find((arrival) => arrival.seq > sent.seq && isMedia(arrival));
      const usable = (arrival: Arrival): boolean => isMedia(arrival) || (orOutput === true && !usesModel(view.events));
      const same = onArrival(view, label, usable, 'it arrived as Base64 text');
      if (same.met || !sent || !other) return same;
      return anyBytes ? met(sent, other) : unmet('other bytes arrived', sent, other);
    },
  }),

  'listed-and-read': check({
    revision: 1,
    summary:
      '`marker` arrives, in a client that also sent the listing `method`, with this `cursor` if one is given. Reading an address that the lab named does not show that a user could find it.',
    options: z.strictObject({ marker, method: z.string(), cursor: z.string().optional() }),
    run(view, { marker: label, method, cursor }) {
      const listed = view.requests(method).some(({ params }) => cursor === undefined || params.cursor === cursor);
      return onArrival(view, label, () => listed, 'it was read only because the lab named its address');
    },
  }),

  'in-role': check({
    revision: 1,
    summary: '`marker` arrives in a message with this `role`.',
    options: z.strictObject({ marker, role: z.enum(['user', 'assistant']) }),
    run: (view, { marker: label, role }) =>
      onArrival(view, label, ({ part }) => part?.role === role, `it arrived, but not as the ${role}'s`),
  }),

  'marked-as-error': check({
    revision: 1,
    summary: '`marker` arrives with the error flag, or with the word "error" or "fail" beside it.',
    options: z.strictObject({ marker }),
    run: (view, { marker: label }) =>
      onArrival(
        view,
        label,
        (each) => each.part?.isError === true || SAYS_ERROR.test(surroundings(each, view.marker(label))),
        'it arrived like any other result',
      ),
  }),

  'failure-reported': check({
    revision: 1,
    summary: "The error that holds `marker` is passed on, in the server's words or in the client's own.",
    options: z.strictObject({ marker }),
    run(view, { marker: label }) {
      const sent = view.served(label);
      if (!sent) return unmet(NEVER_SERVED);
      const reports = ({ seq, text }: Arrival): boolean =>
        seq > sent.seq && (text.includes(sent.form) || /not found|not exist/i.test(text));
      const report = view.arrivals.find(reports);
      return report
        ? { ...met(sent, report), evidence: report.evidence }
        : unmet('nothing said that the resource is missing', sent);
    },
  }),

  'refused-or-flagged': check({
    revision: 1,
    summary: '`marker` does not arrive, or arrives only as an error or with a word about its schema.',
    options: z.strictObject({ marker }),
    run(view, { marker: label }) {
      const sent = view.served(label);
      if (!sent) return unmet(NEVER_SERVED);
      const flags = (each: Arrival): boolean =>
        each.part?.isError === true || /schema|valid/i.test(surroundings(each, sent.form));
      const remarks = view.arrivals.filter((each) => each.seq > sent.seq && flags(each));
      const [arrival] = view.arrivalsOf(label);
      if (!arrival) return metIfFinished(view, sent);
      return remarks[0] ? met(sent, remarks[0]) : unmet('it was passed on like a valid result', sent, arrival);
    },
  }),

  'not-an-error': check({
    revision: 1,
    summary: 'The result of `tool` is passed on to the model, and not as an error.',
    options: z.strictObject({ tool: z.string() }),
    run(view, { tool }) {
      const [response] = view.calls(tool).flatMap((call) => call.response ?? []);
      if (!response) return unmet('the tool was never called');
      const ids = callIdsOf(view, tool);
      const given = view.arrivals.filter(({ seq, part }) => seq > response.seq && ids.includes(part?.resultOf ?? ''));
      const bad = given.find(({ part, text }) => part?.isError || SAYS_ERROR.test(text));
      if (bad) return unmet('it was reported as an error', bad);
      return given[0] ? met(response, given[0]) : unmet('nothing was passed on for it', response);
    },
  }),

  'result-of': check({
    revision: 1,
    summary: "`marker` arrives as the result of the model's call of `tool`, and of no other.",
    options: z.strictObject({ marker, tool: z.string() }),
    run(view, { marker: label, tool }) {
      const ids = callIdsOf(view, tool);
      const misplaced = view
        .arrivalsOf(label)
        .find(({ part }) => part?.resultOf !== undefined && !ids.includes(part.resultOf));
      if (misplaced) return unmet('it arrived as the result of another call', misplaced);
      return onArrival(view, label, ({ part }) => ids.includes(part?.resultOf ?? ''), 'it arrived outside any result');
    },
  }),
};

export function callIdsOf(view: View, tool: string): string[] {
  const names = view.turns.flatMap(({ tools }) =>
    tools.filter(({ fixtureName }) => fixtureName === tool).map(({ name }) => name),
  );
  return view
    .of('model-reply')
    .flatMap(({ calls }) =>
      calls
        .filter((call) => names.some((name) => call.name === name || call.arguments.includes(JSON.stringify(name))))
        .map(({ id }) => id),
    );
}
