// What became of each part of a result on the way to the model.
import { asArray, asObject, asString, dig, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { SAYS_ERROR } from '../judge/checks/arrival.ts';
import { parseBounded } from '../recording/bounded.ts';
import type { Part } from '../recording/events.ts';
import { clip, thousands } from '../util/text.ts';
import type { ClientFinding } from './finding.ts';
import { headIn, lettersOf } from './likeness.ts';
import { CASES } from './traits.ts';
import { holdsData, statesValues } from './values.ts';

/** Past this, text that does not arrive was probably held back for its size. */
const LARGE = 8000;

export type Medium = NonNullable<Part['media']>;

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
  media: Medium[];
}

export function toldInWords(text: string): string {
  const told = text.replace(/\s+/g, ' ').trim();
  return told ? `The model is told "${clip(told, 160)}".` : 'The model is told nothing.';
}

/** How many of a text's characters the model was given, from its start. JSON may be laid out anew. */
function lengthGiven(text: string, json: unknown, given: Given): number {
  if (lettersOf(text) === '') {
    const signsOf = (each: string): string => each.replace(/[\s\\]/g, '');
    return signsOf(given.text).includes(signsOf(text)) ? text.length : 0;
  }
  const isData = typeof json === 'object' && json !== null;
  return isData && holdsData(json, given.letters) ? text.length : headIn(text, given.letters);
}

function fateOfText(part: string, text: string, given: Given, caseId: string, size: number): Fate {
  const json = parseBounded(text);
  const head = lengthGiven(text, json, given);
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

/** The case that tests a result of this shape for its text. */
function caseOfText(blocks: JsonObject[], structured: unknown, given: Given): string {
  if (structured === undefined) return blocks.length > 1 ? 'results/multiple-blocks' : CASES.call;
  return holdsData(structured, given.letters) ? 'results/text-and-structured' : 'results/output-schema';
}

function fateOfStructured(structured: unknown, blocks: JsonObject[], given: Given): Fate {
  const part = 'structured content';
  if (holdsData(structured, given.letters)) return { part, reached: 'whole' };
  const said = blocks.map(({ text }) => asString(text) ?? '').join('\n');
  const isCopyOfText = holdsData(structured, lettersOf(said)) || statesValues(structured, said);
  // What became of the text is reported already.
  if (isCopyOfText) return { part, reached: 'no' };
  const caseIfAlone = JSON.stringify(structured).length > LARGE ? 'results/size' : 'results/structured-only';
  const caseId = blocks.length === 0 ? caseIfAlone : 'results/text-and-structured';
  const message = 'The structured content of its result does not reach the model.';
  return { part, reached: 'no', loss: { case: caseId, message } };
}

function fateOfErrorFlag(marked: boolean): Fate {
  if (marked) return { part: 'error flag', reached: 'whole' };
  const loss = { case: 'results/tool-error', message: 'Its error reaches the model like any other result.' };
  return { part: 'error flag', reached: 'no', loss };
}

export function fatesOf(
  { result, error }: { result?: unknown; error?: unknown },
  parts: Part[],
  media: Medium[],
): Fate[] {
  const { content, structuredContent: structured, isError } = asObject(result);
  const told = parts.map(({ text = '' }) => text).join('\n');
  const toldOfError = parts.some((part) => part.isError || SAYS_ERROR.test(part.text ?? ''));
  const given = { text: told, letters: lettersOf(told), refused: toldOfError && isError !== true, media };
  if (error !== undefined)
    return [fateOfText('error message', asString(dig(error, 'message')) ?? '', given, 'results/protocol-error', 0)];
  const blocks = asArray(content).filter(isObject);
  const size = blocks.reduce(
    (sum, { text, resource }) => sum + (asString(text ?? dig(resource, 'text'))?.length ?? 0),
    0,
  );
  const textCase = caseOfText(blocks, structured, given);
  const fates = blocks.flatMap((block): Fate | [] => {
    const fate = fateOfBlock(block, given, textCase, size);
    if (!fate) return [];
    const audience = dig(block, 'annotations', 'audience');
    const isForModel = !Array.isArray(audience) || audience.includes('assistant');
    return isForModel ? fate : { ...fate, loss: undefined };
  });
  if (structured !== undefined) fates.push(fateOfStructured(structured, blocks, given));
  if (isError === true) fates.push(fateOfErrorFlag(toldOfError));
  return fates;
}
