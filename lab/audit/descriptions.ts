// Whether a model can tell from a tool's definition what it does and what to give it.
import { asArray, asObject, asString, isObject } from '../../fixture-server/protocol/json.ts';
import { descriptionOf, inputsOf, type ServerTool, wordsOf } from '../connect/tool.ts';
import { wordSet } from '../connect/verbs.ts';
import { groupBy, unique } from '../util/collections.ts';
import { resolveRef } from '../util/json-pointer.ts';
import { clip, plural, thousands } from '../util/text.ts';

export interface DescriptionFault {
  tool: ServerTool;
  kind: 'missing' | 'vague' | 'inputs' | 'same';
  message: string;
  fix: string;
}

const SAY_MORE = 'Say what the tool does, what it returns and when to use it.';
/** A longer description says something. */
const LONGEST_VAGUE = 200;
const DEEPEST = 32;
const MOST_LISTED = 8;

const PLACEHOLDER =
  /^\W*(?:(?:todo|tbd|fixme)\s*(?:$|[:.(\]-])|lorem ipsum|(?:n\/a|none|null|undefined|xxx+|placeholder|no description(?: \w+)?|(?:add |insert |your )?(?:a )?(?:tool )?description(?: goes)?(?: here)?)\W*$)/i;
const EMPTY_WORDS = wordSet(`a an the this that it is for to of with and some my tool function method helper utility
  handler do does stuff thing things something anything various misc general generic useful use used handle handles
  process processes perform performs run runs execute executes action actions operation operations task data input
  work works test example foo bar get gets`);
const WITHOUT_SPACES =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

function gist(text: string): string {
  const words = wordsOf(text).filter((word) => word !== 'tool' && word !== 'function');
  return words.map((word) => word.replace(/s$/, '')).join('');
}

function vagueness(tool: ServerTool): string | undefined {
  const text = descriptionOf(tool);
  if (text.length > LONGEST_VAGUE) return undefined;
  const words = wordsOf(text);
  if (PLACEHOLDER.test(text)) return 'is a placeholder';
  if (words.length > 0 && gist(text.replace(/^(?:the|an?) /i, '')) === gist(tool.name)) return 'only repeats its name';
  const tooShort = WITHOUT_SPACES.test(text) ? words.join('').length < 3 : words.length < 2;
  return tooShort || words.every((word) => EMPTY_WORDS.has(word)) ? 'does not say what it does' : undefined;
}

/** The names that a description sets apart as inputs: in quotes, before a colon, or spelt as only code is. */
function namesExplainedIn(text: string): Set<string> {
  const names = new Set<string>();
  for (const { 0: name, index } of text.matchAll(/[\p{L}\p{N}_$]{1,100}(?:[-.][\p{L}\p{N}_]{1,100}){0,5}/gu)) {
    const before = text.slice(Math.max(0, index - 12), index);
    const after = text.slice(index + name.length, index + name.length + 12);
    if (
      /[_-]|\p{Ll}\p{Lu}/u.test(name) ||
      /(?:[`'"<{*]|(?:param|parameter|argument) |\n *[-*•] )$/.test(before) ||
      /^(?: ?[:：=(]| [-–—] | (?:param|argument|input|option|field))/.test(after)
    )
      names.add(name.toLowerCase());
  }
  return names;
}

function undescribedInputs(tool: ServerTool): string[] {
  const settled = new Map<unknown, boolean>();
  const isDescribed = (schema: unknown, depth: number): boolean => {
    if (!isObject(schema)) return false;
    if (asString(schema.description)?.trim() || 'const' in schema || depth > DEEPEST) return true;
    if (settled.has(schema)) return settled.get(schema) as boolean;
    settled.set(schema, false);
    // A description of the whole schema says nothing of an input that refers back to it.
    const target = schema.$ref === '#' ? undefined : resolveRef(tool.inputSchema, schema.$ref);
    const branches = [target, schema.items, ...[schema.anyOf, schema.oneOf, schema.allOf].flatMap(asArray)];
    const fields = Object.values(asObject(schema.properties));
    const inner = (each: unknown): boolean => isDescribed(each, depth + 1);
    const described = branches.some(inner) || fields.some(inner);
    settled.set(schema, described);
    return described;
  };
  // Generators make a title of the name. A longer one was written for the reader.
  const bare = inputsOf(tool).filter(
    ([name, schema]) =>
      !isDescribed(schema, 0) && wordsOf(asString(schema.title) ?? '').length <= wordsOf(name).length + 1,
  );
  const explained = namesExplainedIn(bare.length > 0 ? descriptionOf(tool) : '');
  return bare.map(([name]) => name).filter((name) => !explained.has(name.toLowerCase()));
}

function listed(names: string[]): string {
  const shown = names.slice(0, MOST_LISTED).map((name) => clip(name, 64));
  return shown.join(', ') + (names.length > MOST_LISTED ? ` and ${thousands(names.length - MOST_LISTED)} more` : '');
}

export function descriptionFaults(tools: ServerTool[]): DescriptionFault[] {
  const faults: DescriptionFault[] = [];
  const described: ServerTool[] = [];
  for (const tool of tools) {
    const [text, vague, inputs] = [descriptionOf(tool), vagueness(tool), undescribedInputs(tool)];
    if (text === '') faults.push({ tool, kind: 'missing', message: 'It has no description.', fix: SAY_MORE });
    else if (vague)
      faults.push({ tool, kind: 'vague', message: `Its description, "${clip(text, 80)}", ${vague}.`, fix: SAY_MORE });
    else described.push(tool);
    if (inputs.length > 0) {
      const message = `It has ${plural(inputs.length, 'input')} with no description: ${listed(inputs)}.`;
      faults.push({ tool, kind: 'inputs', message, fix: 'Give each input a description that says what to put in it.' });
    }
  }
  const wording = (tool: ServerTool): string =>
    descriptionOf(tool)
      .toLowerCase()
      .replace(/\s+/g, ' ')
      .replace(/[.!。]$/, '');
  for (const group of groupBy(described, wording).values()) {
    // A name that is listed twice is another fault.
    const others = unique(group.map(({ name }) => name)).slice(1);
    if (others.length === 0) continue;
    const message = `It has the same description as ${listed(others)}.`;
    faults.push({ tool: group[0], kind: 'same', message, fix: 'Say in each description what sets that tool apart.' });
  }
  return faults;
}
