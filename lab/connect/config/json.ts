import { isDeepStrictEqual } from 'node:util';
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { isObject, type JsonObject, tryParse } from '../../../fixture-server/protocol/json.ts';
import { lineAt } from '../../util/text.ts';
import { doubleBackslashes, FOLDER_STRING } from './backslashes.ts';
import { DEEPEST, lineFinder, type Notes, type ParsedConfig, type Path } from './field.ts';

const TOKEN = new RegExp(
  [
    /\/\/.*|#.*|\/\*[\s\S]*?(?:\*\/|$)/.source,
    FOLDER_STRING,
    /"[^"\\\n]*(?:\\.[^"\\\n]*)*"(?=\s*(?:[-,:\]{}"“”'/#]|$)|[ \t]*\n)/.source,
    /["“”„](?:\\.|[^"“”\\\n])*["“”]|['‘’](?:\\.|[^'‘’\\\n])*['‘’]/.source,
    /[\w$.+-]+|[ \t\n]+|[\s\S]/.source,
  ].join('|'),
  'g',
);
const COMMENT = /^(\/\/|#|\/\*)/;
const SPACE = /^[\s\u200b]/;

function mendString(token: string, line: number, notes: Notes): string {
  let inside = token.slice(1, -1);
  if (!/^".*"$/s.test(token)) {
    notes.repaired(line, 'curly or single quotes were read as straight double ones.');
    inside = inside.replace(/\\.|"/g, (found) => ({ '"': '\\"', "\\'": "'" })[found] ?? found);
  }
  inside = inside.replaceAll('\t', '\\u0009');
  return `"${doubleBackslashes(inside, () => line, notes, tryParse(`"${inside}"`) === undefined)}"`;
}

/**
 * The members of one JSON object, each on the line where it was. An object that stands where a key should loses its
 * braces, which covers the whole file, a fragment, and a snippet that was pasted with braces of its own.
 */
function mend(text: string, notes: Notes, commentsAllowed: boolean): string {
  const tokens = text.match(TOKEN) ?? [];
  const open: { closer: string; line: number; dropped: boolean }[] = [];
  let [line, previous, mended] = [1, '', ''];
  for (const [index, token] of tokens.entries()) {
    const here = line;
    const breaks = token.replace(/[^\n]/g, '');
    line += breaks.length;
    if (COMMENT.test(token) || SPACE.test(token)) {
      if (token.startsWith('/*') && !token.endsWith('*/')) throw notes.refusal(here, 'this comment is never closed.');
      if (COMMENT.test(token) && !commentsAllowed) notes.repaired(here, 'comments were skipped. JSON has none.');
      if (/^[^ \t\n/#]/.test(token)) notes.repaired(here, 'an unusual space was read as a plain one.');
      mended += ` ${breaks}`;
      continue;
    }
    let written = token;
    if (!previous && token !== '{' && token !== '[') notes.repaired(here, 'the outer braces are missing.');
    if (token === '{' || token === '[') {
      const dropped = token === '{' && previous !== ':' && open.at(-1)?.closer !== ']';
      if (dropped && previous)
        notes.repaired(here, 'a snippet with braces of its own was joined to what is around it.');
      if (dropped) written = ' ';
      if (open.push({ closer: token === '{' ? '}' : ']', line: here, dropped }) > DEEPEST)
        throw notes.refusal(here, 'is nested too deeply.');
    } else if (token === '}' || token === ']') {
      const last = open.pop();
      if (last?.closer !== token)
        throw notes.refusal(
          here,
          `this ${token} ${last ? `does not close what line ${last.line} opens` : 'closes nothing'}.`,
        );
      if (previous === ',' && !commentsAllowed) notes.repaired(here, 'a trailing comma was skipped.');
      if (last.dropped) written = ' ';
    } else if (token === ',' && ['', ',', '{', '['].includes(previous)) {
      notes.repaired(here, 'a stray comma was skipped.');
      written = ' ';
    } else if (/^["“”„'‘’]/.test(token)) {
      if (token.length === 1) throw notes.refusal(here, 'a quote is never closed. Is the file cut off?');
      written = mendString(token, here, notes);
    } else if (/^[\w$]/.test(token) && (tokens[index + 1]?.trim() || tokens[index + 2]) === ':' && previous !== ':') {
      notes.repaired(here, 'a key has no quotes.');
      written = `"${token}"`;
    } else if (/^(True|False|None)$/.test(token)) {
      notes.repaired(here, "Python's True, False and None were read as true, false and null.");
      written = token === 'None' ? 'null' : token.toLowerCase();
    }
    mended += written;
    previous = token;
  }
  const last = open.at(-1);
  if (last) throw notes.refusal(line, `the file ends before the ${last.closer} for line ${last.line}. Is it cut off?`);
  return mended;
}

export function parseJson(original: string, notes: Notes, commentsAllowed: boolean): ParsedConfig {
  const members = mend(original, notes, commentsAllowed);
  const text = members.trimStart().startsWith('[') ? members : `{${members}}`;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  for (const { error, offset } of errors) {
    const cause = printParseErrorCode(error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    // Two strings that touch are one string with quotes inside it.
    if (cause !== 'comma expected' || /^[^\s\]}]"|^"[^\s]/.test(text.slice(offset - 1, offset + 1)))
      throw notes.refusal(lineAt(text, offset), `is not valid JSON: ${cause}.`);
    notes.repaired(lineAt(text, offset), 'a comma is missing.');
  }

  const offsets = new Map<string, number>();
  const repeated: Path[] = [];
  const convert = (node: Node | undefined, path: Path, earlier?: unknown): unknown => {
    if (!node) return null;
    offsets.set(JSON.stringify(path), node.offset);
    if (node.type === 'number') return text.slice(node.offset, node.offset + node.length);
    if (node.type === 'array') return node.children?.map((item, index) => convert(item, [...path, index]));
    if (node.type !== 'object') return node.value;
    const object: JsonObject = isObject(earlier) ? earlier : Object.create(null);
    for (const { children: [name, member] = [] } of node.children ?? []) {
      const key = String(name?.value);
      // Two pasted snippets each bring their own "mcpServers".
      const joined =
        path.length === 0 && /servers$|^mcp$/i.test(key) && member?.type === 'object' && isObject(object[key]);
      if (joined) notes.repaired(lineAt(text, member.offset), 'two lists of servers were read as one.');
      const value = convert(member, [...path, key], joined ? object[key] : undefined);
      if (key in object && !isDeepStrictEqual(object[key], value)) repeated.push([...path, key]);
      object[key] = value;
    }
    return object;
  };
  return { data: convert(tree, []), repeated, lineOf: lineFinder(text, offsets) };
}
