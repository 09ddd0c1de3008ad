// What became of each call: whether its arguments reached the server, and its answer the model.
import { asArray, asObject, dig } from '../../fixture-server/protocol/json.ts';
import type { Sent } from '../recording/view.ts';
import { canonical } from '../util/digest.ts';
import { clip } from '../util/text.ts';
import { callId, type PlannedCall } from './explorer.ts';
import type { ClientFinding } from './finding.ts';
import { type Fate, fatesOf, type Medium, toldInWords } from './results.ts';
import { CASES } from './traits.ts';
import { callIn, type ModelCallOutcome, type Transcript } from './transcript.ts';

/** Where the lab's own clock ends a call, a shorter wait says nothing against the server. */
const PATIENCE_MS = 60_000;

export interface CallView {
  tool: string;
  /** Null where the call never reached the server. */
  argumentsIntact: boolean | null;
  /** Whether the server answered, and the client then went back to its model. */
  returned: boolean;
  /** Each part of the result, and how much of it the model was given. */
  parts: Pick<Fate, 'part' | 'reached'>[];
}

/** The last time that the server's process or connection ended by itself, between two events. */
function endOfServer({ events }: Transcript, after: number, until: number): { text: string; seq: number } | undefined {
  return events
    .flatMap((event) =>
      event.kind === 'note' && event.from === 'server' && event.seq > after && event.seq < until ? event : [],
    )
    .at(-1);
}

function whyUnanswered(
  tool: string,
  { seq: sentSeq }: Sent,
  { turn, until }: ModelCallOutcome,
  transcript: Transcript,
): ClientFinding[] {
  const { events } = transcript;
  const about = { tool, kind: 'unanswered' } as const;
  const end = endOfServer(transcript, sentSeq, until);
  if (end)
    return [
      {
        ...about,
        case: CASES.crash,
        seq: end.seq,
        message: `The server is lost during the call. ${clip(end.text.trim(), 160)}`,
      },
    ];
  const at = events.findIndex(({ seq }) => seq === sentSeq);
  const next = events[at + 1];
  if (next?.kind === 'note' && next.from === 'lab') return [];
  const waited = ((turn ?? events.at(-1))?.ms ?? 0) - (events[at]?.ms ?? 0);
  const message = `No answer to the call has come after ${Math.round(waited / 1000)} s${turn ? ', when the client goes on' : ''}.`;
  return turn || waited >= PATIENCE_MS ? [{ ...about, case: CASES.silence, seq: sentSeq, message }] : [];
}

function mediaDataOf({ response }: Sent): unknown[] {
  return asArray(response?.result?.content).flatMap((block) => dig(block, 'data') ?? []);
}

function answeredBefore({ response }: Sent, seq: number): boolean {
  return response !== undefined && response.seq < seq;
}

/** The media that the model has after a call. A medium is recorded only once, however often the same one comes. */
function mediaAfter(request: Sent, until: number, { turns, requests }: Transcript): Medium[] {
  const data = mediaDataOf(request);
  const earlier = requests.filter((other) => answeredBefore(other, request.seq)).flatMap(mediaDataOf);
  const cameBefore = earlier.some((each) => data.includes(each));
  return turns
    .filter(({ seq }) => (cameBefore ? seq <= until : seq === until))
    .flatMap(({ parts }) => parts.flatMap((part) => part.media ?? []));
}

function judgeCall(
  { tool, inputs }: PlannedCall,
  call: ModelCallOutcome,
  transcript: Transcript,
): [CallView, ClientFinding[]] | undefined {
  const { turn, until, request } = call;
  if (!request) {
    // A client that has run out of steps, or whose server is gone, shows nothing about this tool.
    const lastAnswer = transcript.requests.findLast((each) => answeredBefore(each, until))?.response?.seq ?? 0;
    if (!turn || endOfServer(transcript, lastAnswer, until)) return undefined;
  }
  if (request?.params.name !== tool) {
    const told = toldInWords(turn?.parts.map(({ text = '' }) => text).join(' ') ?? '');
    const message = request
      ? `A call of it reaches the server as ${clip(String(request.params.name), 128)}.`
      : `A call with ${clip(JSON.stringify(inputs), 80)} never reaches the server. ${told}`;
    return [
      { tool, argumentsIntact: null, returned: false, parts: [] },
      [
        {
          tool,
          kind: 'arguments',
          case: request ? CASES.collision : CASES.arguments,
          seq: request?.seq ?? until,
          message,
        },
      ],
    ];
  }
  const arrived = asObject(request.params.arguments);
  const changed = Object.keys(inputs).filter((name) => canonical([inputs[name]]) !== canonical([arrived[name]]));
  const findings: ClientFinding[] = changed.slice(0, 1).map((name) => ({
    tool,
    kind: 'arguments',
    case: CASES.arguments,
    seq: request.seq,
    message: `The model gives ${clip(JSON.stringify(inputs[name]), 60)} for "${name}", and the server gets ${clip(JSON.stringify(arrived[name]) ?? 'nothing', 60)}.`,
  }));
  const answered = answeredBefore(request, until);
  if (!answered) findings.push(...whyUnanswered(tool, request, call, transcript));
  const { result, error } = request.response ?? {};
  const goesOn = ['input_required', 'task'].includes(result?.resultType as string) || Boolean(result?.task);
  const media = mediaAfter(request, until, transcript);
  const fates = turn && answered && !goesOn ? fatesOf({ result, error }, turn.parts, media) : [];
  for (const { loss } of fates) if (loss) findings.push({ tool, kind: 'result', seq: until, ...loss });
  return [
    {
      tool,
      argumentsIntact: changed.length === 0,
      returned: answered && turn !== undefined,
      parts: fates.map(({ part, reached }) => ({ part, reached })),
    },
    findings,
  ];
}

export function judgeCalls(
  calls: PlannedCall[],
  transcript: Transcript,
): { calls: CallView[]; findings: ClientFinding[] } {
  const judged = calls
    .map((call, index) => {
      const made = callIn(transcript, callId(index));
      return made && judgeCall(call, made, transcript);
    })
    .filter((each) => each !== undefined);
  return { calls: judged.map(([view]) => view), findings: judged.flatMap(([, found]) => found) };
}
