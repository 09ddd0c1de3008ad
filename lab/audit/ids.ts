// Which id in one tool's result is meant for which input of another.
import { asObject, isObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { narrowed, typeOf } from '../connect/inputs.ts';
import { requiredOf, type ServerTool, wordsOf } from '../connect/tool.ts';
import { blocksOf, type Exchange, resultOf } from '../connect/wire/exchange.ts';
import { parseBounded } from '../recording/bounded.ts';
import { escapeRegExp } from '../util/text.ts';

export interface FoundId {
  /** What it is the id of, such as "note". */
  entity: string;
  value: string | number;
  from: ServerTool;
  seq: number;
}

const ID = /^(id|uuid)$/;
const FILLER =
  /^(get|list|search|find|fetch|read|show|query|lookup|retrieve|describe|view|all|my|recent|latest|by|details?|info|create|add|new|update)$/;
const WRAPPER = /^(result|item|data|value|record|row|entry|node|edge|hit|match|content|)$/;

function singular(word: string): string {
  return word
    .replace(/ies$/, 'y')
    .replace(/(ch|sh|ss|x)es$/, '$1')
    .replace(/([^su])s$/, '$1');
}

/** What a tool is about: "note" for `list_notes` and `get_note_by_id`, and "issue comment" for `get_issue_comments`. */
function subjectOf({ name }: ServerTool): string {
  const words = wordsOf(name);
  const end = words.findIndex((word) => /^(by|for|in|of|from)$/.test(word));
  return words
    .slice(0, end < 1 ? undefined : end)
    .filter((word) => !FILLER.test(word))
    .map(singular)
    .join(' ');
}

/** Undefined for a name that is not an id's. A bare `id` is of `otherwise`. */
function entityOf(name: string, otherwise: string): string | undefined {
  const words = wordsOf(name);
  return ID.test(words.at(-1) ?? '') ? words.slice(0, -1).map(singular).join(' ') || otherwise : undefined;
}

function* idsUnder(value: unknown, owner: string, depth: number): Generator<[entity: string, value: string | number]> {
  if (depth > 6) return;
  if (Array.isArray(value)) for (const item of value.slice(0, 3)) yield* idsUnder(item, owner, depth + 1);
  if (!isObject(value)) return;
  // Beside a list, or an error, a bare id is the response's own.
  const isEnvelope = depth === 0 && Object.values(value).some((each) => Array.isArray(each) && isObject(each[0]));
  for (const [key, each] of Object.entries(value).slice(0, 100)) {
    const entity = entityOf(key, isEnvelope ? '' : owner);
    if (entity && (typeof each === 'number' || (typeof each === 'string' && each))) yield [entity, each];
    const named = wordsOf(key).map(singular).join(' ');
    yield* idsUnder(each, WRAPPER.test(named) ? owner : named, depth + 1);
  }
}

/** The ids in a result, but for those that the call itself supplied. */
export function idsIn(tool: ServerTool, exchange: Exchange): FoundId[] {
  const texts = blocksOf(exchange).flatMap(({ text }) => (typeof text === 'string' ? [text] : []));
  const values = [resultOf(exchange).structuredContent, ...texts.map((text) => parseBounded(text) ?? labelled(text))];
  const sent = Object.values(asObject(exchange.params.arguments)).map(String);
  return values
    .flatMap((value) => [...idsUnder(value, subjectOf(tool), 0)])
    .filter(([, value]) => !sent.includes(String(value)) && (typeof value === 'string' || Number.isSafeInteger(value)))
    .slice(0, 50)
    .map(([entity, value]) => ({ entity, value, from: tool, seq: exchange.seq }));
}

/** Lines of plain text such as "ID: n-1". */
function labelled(text: string): unknown {
  const [, key, value] = /^[-* ]*((?:\w+_)?id): ([\w-]+)$/im.exec(text.slice(0, 10_000)) ?? [];
  return key && { [key]: value };
}

/** A tool's required inputs that are ids, each with what it is the id of. */
export function idInputsOf(tool: ServerTool): [name: string, entity: string][] {
  return requiredOf(tool.inputSchema).flatMap((name) => {
    const entity = entityOf(name, subjectOf(tool));
    return entity ? [[name, entity] as [string, string]] : [];
  });
}

/** The id in the type that the input asks for, as a model would write it. */
export function asInput(tool: ServerTool, name: string, { value }: FoundId): string | number {
  const type = typeOf(narrowed(asObject(asObject(tool.inputSchema).properties)[name], tool.inputSchema));
  const number = tryParse(String(value));
  if (type === 'string') return String(value);
  return (type === 'number' || type === 'integer') && typeof number === 'number' ? number : value;
}

/** Whether a tool's "not found" can only be of the thing that the id names. */
export function isAbout(tool: ServerTool, { entity }: FoundId, error: string): boolean {
  const noun = escapeRegExp(entity).replaceAll(' ', '.');
  const blames = new RegExp(
    `\\b(unknown|invalid|no such) ${noun}|\\b${noun}( id)?( \\S+)? (not found|does not exist)`,
    'i',
  );
  return subjectOf(tool) === entity || blames.test(error);
}
