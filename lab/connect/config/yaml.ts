import { type Document, isMap, isNode, isScalar, isSeq, Lexer, Parser, parseDocument, visit } from 'yaml';
import { messageOf, UsageError } from '../../util/errors.ts';
import { lineAt } from '../../util/text.ts';
import { doubleBackslashes } from './backslashes.ts';
import { DEEPEST, lineFinder, type Notes, type ParsedConfig, type Path } from './field.ts';

function documentOf(text: string): Document {
  return parseDocument(text, { prettyErrors: false, uniqueKeys: false, merge: true, logLevel: 'error' });
}

function checkDepth(text: string, notes: Notes): void {
  const parser = new Parser();
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (parser.stack.length > DEEPEST) throw notes.refusal(lineAt(text, parser.offset), 'is nested too deeply.');
  }
}

function mend(original: string, notes: Notes): string {
  const swap = (text: string, pattern: RegExp, change: (found: string) => string, message: string): string =>
    text.replace(pattern, (found, offset: number) => {
      notes.repaired(lineAt(text, offset), message);
      return change(found);
    });
  const spaced = swap(
    original,
    /(?=\u00a0)(?<=^[ \u00a0-]*|^[^#"'\n]*:)./gm,
    () => ' ',
    'an unusual space was read as a plain one.',
  );
  const text = swap(
    spaced,
    /(?=[“‘])(?<=^ *|^ *- +|^[ -]*[\w“”-]+: +(?:\[(?:.*,)? *)?)(?:“[^"“”\n]*”|‘[^'‘’\n]*’)(?= *(?:[,:\]#]|$))/gm,
    (found) => (found.startsWith('“') ? `"${found.slice(1, -1)}"` : `'${found.slice(1, -1)}'`),
    'curly quotes were read as straight ones.',
  );
  let [mended, done] = ['', 0];
  visit(documentOf(text), {
    Scalar(_, { type, range }): void {
      if (type !== 'QUOTE_DOUBLE' || !range || range[1] - range[0] < 2) return;
      const [start, end] = [range[0] + 1, range[1] - 1];
      mended += text.slice(done, start) + doubleBackslashes(text.slice(start, end), () => lineAt(text, start), notes);
      done = end;
    },
  });
  return mended + text.slice(done);
}

export function parseYaml(original: string, notes: Notes): ParsedConfig {
  // The library's messages quote the file after a colon.
  const invalid = (line: number, message: string): UsageError =>
    notes.refusal(line, `is not valid YAML: ${message.split(/: |\n|;/)[0]}.`);
  try {
    checkDepth(original, notes);
    const text = mend(original, notes);
    const document = documentOf(text);
    const [problem] = [...document.errors, ...document.warnings];
    if (problem) throw invalid(lineAt(text, problem.pos[0]), problem.message);

    const offsets = new Map<string, number>();
    const repeated: Path[] = [];
    const walk = (node: unknown, path: Path, head: unknown = node): void => {
      const id = JSON.stringify(path);
      if (offsets.has(id)) repeated.push(path);
      offsets.set(id, (isNode(head) && head.range?.[0]) || 0);
      if (isScalar(node) && ['number', 'boolean'].includes(typeof node.value)) node.value = node.source;
      if (isSeq(node)) for (const [index, item] of node.items.entries()) walk(item, [...path, index]);
      if (isMap(node)) for (const { key, value } of node.items) walk(value, [...path, String(key)], key);
    };
    walk(document.contents, []);
    return { data: JSON.parse(JSON.stringify(document.toJS() ?? null)), repeated, lineOf: lineFinder(text, offsets) };
  } catch (error) {
    throw error instanceof UsageError ? error : invalid(1, messageOf(error));
  }
}
