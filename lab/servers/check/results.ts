// What became of each call: of its arguments on the way to the server, and of its result on the way to the model.
import { asArray, asObject, asString, dig, isObject, type JsonObject } from '../../../fixture-server/json.ts';
import { canonical } from '../../digest.ts';
import { SAYS_ERROR } from '../../judge/checks/arrival.ts';
import { parseBounded } from '../../recording/bounded.ts';
import type { Part } from '../../recording/events.ts';
import { clip, thousands } from '../../text.ts';
import { callId, type PlannedCall } from './explorer.ts';
import type { Found } from './finding.ts';
import { headIn, lettersOf } from './likeness.ts';
import { CASES } from './traits.ts';
import type { Asked, Transcript } from './transcript.ts';

/** Past this, text that does not arrive was probably held back for its size. */
const LARGE = 8000;

export interface CallView {
  tool: string;
  /** Null where the call never reached the server. */
  argumentsIntact: boolean | null;
  /** Each part of the result, and how much of it the model was given. */
  parts: { part: string; reached: 'whole' | 'cut' | 'no' }[];
}

type Loss = Pick<Found, 'case' | 'message'>;
type Fate = CallView['parts'][number] & { loss?: Loss | undefined };

/** What the model was given in the turn after a call. */
interface Given {
  letters: string;
  media: NonNullable<Part['media']>[];
}

function leavesOf(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(leavesOf);
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}

/** Whether the values of some JSON are there, in whatever order and layout. */
function holdsValues(value: unknown, letters: string): boolean {
  const leaves = leavesOf(value).filter((leaf) => !/^[\w+/=]{200,}$/.test(leaf));
  const step = Math.ceil(leaves.length / 200);
  return leaves.every((leaf, index) => index % step !== 0 || letters.includes(lettersOf(leaf)));
}

function fateOfText(part: string, text: string, { letters }: Given, caseId: string, size: number): Fate {
  const json = parseBounded(text);
  const head = typeof json === 'object' && holdsValues(json, letters) ? text.length : headIn(text, letters);
  if (head === text.length) return { part, reached: 'whole' };
  const how =
    head === 0 ? 'does not reach the model' : `is cut after ${thousands(head)} of ${thousands(text.length)} characters`;
  return {
    part,
    reached: head === 0 ? 'no' : 'cut',
    loss: { case: size > LARGE ? 'results/size' : caseId, message: `The ${part} of its result ${how}.` },
  };
}

function fateOfBlock(block: JsonObject, given: Given, textCase: string, size: number): Fate | undefined {
  const resource = asObject(block.resource);
  const lost = (part: string, caseId: string, arrived: boolean): Fate =>
    arrived
      ? { part, reached: 'whole' }
      : { part, reached: 'no', loss: { case: caseId, message: `The ${part} in its result does not reach the model.` } };
  if (block.type === 'text') return fateOfText('text', asString(block.text) ?? '', given, textCase, size);
  if (block.type === 'image' || block.type === 'audio')
    return lost(
      block.type,
      `results/${block.type}`,
      given.media.some(({ kind }) => kind === block.type),
    );
  if (block.type === 'resource_link')
    return lost('resource link', 'results/resource-link', given.letters.includes(lettersOf(String(block.uri))));
  // A client may keep a binary resource in a file, or name it. That is not for the lab to judge.
  return typeof resource.text === 'string'
    ? fateOfText('embedded resource', resource.text, given, 'results/embedded-text', size)
    : undefined;
}

function fatesOf({ result, error }: Asked, parts: Part[], media: Given['media']): Fate[] {
  const given = { letters: lettersOf(parts.map(({ text = '' }) => text).join('\n')), media };
  if (error !== undefined)
    return [fateOfText('error message', asString(dig(error, 'message')) ?? '', given, 'results/protocol-error', 0)];
  const { content, structuredContent: structured, isError } = asObject(result);
  const blocks = asArray(content).filter(isObject);
  const size = blocks.reduce(
    (sum, { text, resource }) => sum + (asString(text ?? dig(resource, 'text'))?.length ?? 0),
    0,
  );
  const hasData = structured !== undefined && holdsValues(structured, given.letters);
  const textCase = hasData
    ? 'results/text-and-structured'
    : structured !== undefined
      ? 'results/output-schema'
      : blocks.length > 1
        ? 'results/multiple-blocks'
        : CASES.call;
  const fates = blocks.flatMap((block): Fate | [] => {
    const audience = dig(block, 'annotations', 'audience');
    const fate = fateOfBlock(block, given, textCase, size);
    return fate
      ? Array.isArray(audience) && !audience.includes('assistant')
        ? { ...fate, loss: undefined }
        : fate
      : [];
  });
  if (structured !== undefined) {
    const copied = holdsValues(structured, lettersOf(blocks.map(({ text }) => asString(text) ?? '').join('\n')));
    const large = JSON.stringify(structured).length > LARGE && blocks.length === 0;
    const caseId = large
      ? 'results/size'
      : blocks.length === 0
        ? 'results/structured-only'
        : 'results/text-and-structured';
    // Where it is a copy of the text, what became of the text has been said.
    const loss =
      hasData || copied
        ? undefined
        : { case: caseId, message: 'The structured content of its result does not reach the model.' };
    fates.push({ part: 'structured content', reached: hasData ? 'whole' : 'no', loss });
  }
  if (isError === true) {
    const marked = parts.some((part) => part.isError || SAYS_ERROR.test(part.text ?? ''));
    const loss = marked
      ? undefined
      : { case: 'results/tool-error', message: 'Its error reaches the model like any other result.' };
    fates.push({ part: 'error flag', reached: marked ? 'whole' : 'no', loss });
  }
  return fates;
}

function judgeCall(
  { tool, inputs }: PlannedCall,
  id: string,
  { replies, turns, requests, doubt }: Transcript,
): [CallView, Found[]] | undefined {
  const reply = replies.find(({ calls }) => calls.some((call) => call.id === id));
  const turn = reply && turns.find(({ seq }) => seq > reply.seq);
  if (!reply) return undefined;
  const until = turn?.seq ?? Infinity;
  const request = requests.findLast(
    ({ method, sentSeq }) => method === 'tools/call' && sentSeq > reply.seq && sentSeq < until,
  );
  const told =
    turn?.parts
      .map(({ text = '' }) => text)
      .join(' ')
      .replace(/\s+/g, ' ')
      .trim() ?? '';
  if (!request || request.params.name !== tool) {
    const message = request
      ? `A call of it reaches the server as ${clip(String(request.params.name), 60)}.`
      : `A call with ${clip(JSON.stringify(inputs), 80)} never reaches the server. The model is told "${clip(told, 160)}".`;
    const found: Found = {
      tool,
      kind: 'arguments',
      case: request ? CASES.collision : CASES.arguments,
      seq: request?.sentSeq ?? until,
      message,
    };
    return [
      { tool, argumentsIntact: null, parts: [] },
      turn || !doubt ? [{ ...found, seq: Number.isFinite(found.seq) ? found.seq : reply.seq }] : [],
    ];
  }
  const arrived = asObject(request.params.arguments);
  const changed = Object.keys(inputs).filter((name) => canonical([inputs[name]]) !== canonical([arrived[name]]));
  const findings: Found[] = changed.slice(0, 1).map((name) => ({
    tool,
    kind: 'arguments',
    case: CASES.arguments,
    seq: request.sentSeq,
    message: `The model gives ${clip(JSON.stringify(inputs[name]), 60)} for "${name}", and the server gets ${clip(JSON.stringify(arrived[name]) ?? 'nothing', 60)}.`,
  }));
  const answered = (request.result ?? request.error) !== undefined && request.seq < until;
  const finished =
    !['input_required', 'task'].includes(dig(request.result, 'resultType') as string) && !dig(request.result, 'task');
  // A medium is recorded once, however often the same one comes.
  const again = requests.some(
    (other) => other.seq < request.sentSeq && canonical([other.result]) === canonical([request.result]),
  );
  const media = turns
    .filter(({ seq }) => (again ? seq <= until : seq === until))
    .flatMap(({ parts }) => parts.flatMap((part) => part.media ?? []));
  const fates = turn && answered && finished ? fatesOf(request, turn.parts, media) : [];
  for (const { loss } of fates) if (loss) findings.push({ tool, kind: 'result', seq: until, ...loss });
  return [
    { tool, argumentsIntact: changed.length === 0, parts: fates.map(({ part, reached }) => ({ part, reached })) },
    findings,
  ];
}

export function judgeCalls(calls: PlannedCall[], transcript: Transcript): { calls: CallView[]; findings: Found[] } {
  const judged = calls
    .map((call, index) => judgeCall(call, callId(index), transcript))
    .filter((each) => each !== undefined);
  return { calls: judged.map(([view]) => view), findings: judged.flatMap(([, found]) => found) };
}
