// What became of each part of a result on the way to the model.
import { asArray, asObject, asString, dig, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { SAYS_ERROR } from '../judge/checks/arrival.ts';
import { parseBounded } from '../recording/bounded.ts';
import type { Part } from '../recording/events.ts';
import { clip, thousands } from '../util/text.ts';
import type { ClientFinding } from './finding.ts';
import { headIn, lettersOf } from './likeness.ts';
import { CASES } from './traits.ts';
import type { ClientRequest } from './transcript.ts';
import { holdsData, statesValues } from './values.ts';

/** Past this, text that does not arrive was probably held back for its size. */
const LARGE = 8000;

type Loss = Pick<ClientFinding, 'case' | 'message'>;
export interface Fate {
  part: string;
  reached: 'whole' | 'cut' | 'no';
  loss?: Loss | undefined;
}

/** What the model was given in the turn after a call. */
interface Given {
  text: string;
  letters: string;
  /** Whether it was told that the call failed, though the server did not say so. */
  refused: boolean;
  media: NonNullable<Part['media']>[];
}

export function toldInWords(text: string): string {
  const told = text.replace(/\s+/g, ' ').trim();
  return told ? `The model is told "${clip(told, 160)}".` : 'The model is told nothing.';
}

function fateOfText(part: string, text: string, given: Given, caseId: string, size: number): Fate {
  const json = parseBounded(text);
  const head =
    lettersOf(text) === ''
      ? Number(given.text.replace(/[\s\\]/g, '').includes(text.replace(/[\s\\]/g, ''))) * text.length
      : typeof json === 'object' && json !== null && holdsData(json, given.letters)
        ? text.length
        : headIn(text, given.letters);
  if (head === text.length) return { part, reached: 'whole' };
  const how =
    head === 0
      ? `does not reach the model. ${toldInWords(given.text)}`
      : `is cut after ${thousands(head)} of ${thousands(text.length)} characters.`;
  // A client may take a text that is JSON for structured content, and then refuse a list.
  const cause =
    given.refused && Array.isArray(json) && /structuredContent/.test(given.text)
      ? 'results/structured-array'
      : undefined;
  return {
    part,
    reached: head === 0 ? 'no' : 'cut',
    loss: { case: cause ?? (size > LARGE ? 'results/size' : caseId), message: `The ${part} of its result ${how}` },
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

export function fatesOf({ result, error }: ClientRequest, parts: Part[], media: Given['media']): Fate[] {
  const told = parts.map(({ text = '' }) => text).join('\n');
  const refused =
    dig(result, 'isError') !== true && parts.some((part) => part.isError || SAYS_ERROR.test(part.text ?? ''));
  const given = { text: told, letters: lettersOf(told), refused, media };
  if (error !== undefined)
    return [fateOfText('error message', asString(dig(error, 'message')) ?? '', given, 'results/protocol-error', 0)];
  const { content, structuredContent: structured, isError } = asObject(result);
  const blocks = asArray(content).filter(isObject);
  const size = blocks.reduce(
    (sum, { text, resource }) => sum + (asString(text ?? dig(resource, 'text'))?.length ?? 0),
    0,
  );
  const hasData = structured !== undefined && holdsData(structured, given.letters);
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
    const said = blocks.map(({ text }) => asString(text) ?? '').join('\n');
    const copied = holdsData(structured, lettersOf(said)) || statesValues(structured, said);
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
