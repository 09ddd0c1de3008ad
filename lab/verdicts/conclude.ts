import { labError } from '../../fixture-server/protocol/recorder.ts';
import type { Test } from '../cases/schema.ts';
import { usesModel } from '../judge/evidence.ts';
import { judge } from '../judge/judge.ts';
import { brokeClient, type Verdict } from '../judge/verdict.ts';
import { JUDGE_VERSION } from '../judge/versions.ts';
import { harnessRevisionsFor } from '../model/revisions.ts';
import { type Event, type EventOf, eventsOf } from '../recording/events.ts';
import { reduce } from '../recording/reduce.ts';
import { type Head, type Result, withDigest } from '../store/result.ts';
import { clip } from '../util/text.ts';
import { UNKNOWN_VERSION } from '../util/versions.ts';

const ANSWER_CHARACTERS = 2000;

export interface FinishedTest {
  secret: string | null;
  events: Event[];
  redact: (text: string) => string;
  /** Whether the plain tool call passed for this client and transport. */
  baselinePassed?: boolean | undefined;
  /** The hash of a screenshot that is stored already. */
  screenshot?: string | undefined;
}

/** The events with a fault after them that the recorder could no longer take. */
export function withFault(events: Event[], fault: Pick<EventOf<'fault'>, 'cause' | 'detail'>, ms?: number): Event[] {
  return [...events, { seq: events.length + 1, ms: ms ?? events.at(-1)?.ms ?? 0, kind: 'fault', ...fault }];
}

export function blameInput({ cause, reason }: Verdict): Pick<Result, 'reason' | 'likelyCause'> {
  if (!brokeClient({ cause })) return { reason };
  const why = "The plain tool call passed, so this case's input is the likely cause.";
  return { reason: `${reason} ${why}`, likelyCause: 'case-input' };
}

function build(head: Head, test: Test, { secret, events, redact, baselinePassed, screenshot }: FinishedTest): Result {
  const traffic = reduce(events, redact);
  const verdict = judge(test, { nonce: head.nonce, secret, traffic, model: head.model });
  const output = eventsOf(traffic, 'client-output').findLast(({ stream }) => stream === 'stdout');
  const lastReply = eventsOf(traffic, 'model-reply').findLast(({ calls }) => calls.length === 0);
  const { version } = head.client;
  return withDigest({
    ...head,
    harness: harnessRevisionsFor(head),
    client: { ...head.client, version: (version === UNKNOWN_VERSION && verdict.clientInfo?.version) || version },
    model: {
      ...head.model,
      name: (usesModel(traffic) && eventsOf(traffic, 'model-request').at(-1)?.model) || head.model.name,
    },
    judgeVersion: JUDGE_VERSION,
    ...verdict,
    ...(baselinePassed ? blameInput(verdict) : {}),
    durationMs: Math.round(events.at(-1)?.ms ?? 0),
    secret,
    answer: output ? clip(output.text.trim(), ANSWER_CHARACTERS) : null,
    ...(head.model.mode === 'live' && lastReply ? { modelAnswer: clip(lastReply.text, ANSWER_CHARACTERS) } : {}),
    ...(screenshot ? { screenshot } : {}),
    traffic,
  });
}

/** Makes a test's result: it reduces the events first, and then judges exactly what will be stored. */
export function conclude(head: Head, test: Test, ending: FinishedTest): Result {
  try {
    return build(head, test, ending);
  } catch (error) {
    // Such as data nested too deep to walk. One test's traffic must not stop the run.
    return build(head, test, { ...ending, events: withFault([], labError(error)) });
  }
}
