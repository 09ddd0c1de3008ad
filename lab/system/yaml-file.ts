import { type Document, isMap, isNode, isScalar, parseDocument } from 'yaml';
import { z } from 'zod';
import { asObject, isObject } from '../../fixture-server/protocol/json.ts';
import { messageOf, suggestion, UsageError } from '../util/errors.ts';
import { lineAt } from '../util/text.ts';
import { readText } from './text-file.ts';

export interface Problem {
  path: PropertyKey[];
  message: string;
}

/** What a word processor or a web page leaves in a file, and no editor shows. */
function unseenCause(text: string): string {
  const lines = text.split('\n');
  const tab = lines.findIndex((line) => /^ *\t\s*[^\s#]/.test(line));
  const space = lines.findIndex((line) => /^[ -]*\u00a0|^[^#"']*:\u00a0/.test(line));
  if (tab !== -1) return `\nLine ${tab + 1} is indented with a tab. Use spaces.`;
  return space === -1 ? '' : `\nLine ${space + 1} has a no-break space where a plain one is needed.`;
}

/** Every key that the schema knows, at any depth. */
function knownKeys(schema: unknown): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const own = isObject(schema) ? Object.keys(asObject(schema.properties)) : [];
  return [...own, ...Object.values(schema).flatMap(knownKeys)];
}

function explain(issue: z.core.$ZodIssue, keys: string[], above: PropertyKey[] = []): Problem[] {
  const path = [...above, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    const hint = (key: string): string => (keys.includes(key) ? ' It belongs elsewhere.' : suggestion(key, keys));
    return issue.keys.map((key) => ({ path: [...path, key], message: `unknown key.${hint(key)}` }));
  }
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    // The branch with the least wrong with it is the one that the author meant.
    const fitting = issue.errors.filter(([first]) => first?.code !== 'invalid_type' || first.path.length > 0);
    const branches = (fitting.length > 0 ? fitting : issue.errors).map((branch) =>
      branch.flatMap((each) => explain(each, keys, path)),
    );
    const best = branches.reduce((least, branch) => (branch.length < least.length ? branch : least));
    const unknown = best.filter(({ message }) => message.startsWith('unknown key'));
    return unknown.length > 0 ? unknown : best;
  }
  const missing = issue.code === 'invalid_type' && issue.message.endsWith('received undefined');
  return [{ path, message: missing ? 'is required' : issue.message.replace(/^Invalid (input|option): /, '') }];
}

/** Where the nearest thing on the path that exists begins. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** Where text is wanted and a bare number or boolean stands, it is taken as it was typed: 1.10 stays "1.10". */
function retype(document: Document, issues: z.core.$ZodIssue[]): boolean {
  const wanting = (issue: z.core.$ZodIssue): PropertyKey[][] => {
    if (issue.code === 'invalid_union')
      return issue.errors
        .flat()
        .flatMap(wanting)
        .map((path) => [...issue.path, ...path]);
    return issue.code === 'invalid_type' && issue.expected === 'string' ? [issue.path] : [];
  };
  const bare = issues
    .flatMap(wanting)
    .map((path) => document.getIn(path, true))
    .filter(isScalar)
    .filter(({ value }) => typeof value === 'number' || typeof value === 'boolean');
  for (const node of bare) node.value = node.source;
  return bare.length > 0;
}

/** `FILE:LINE` of a key in a file that `readYamlFile` has accepted. */
export function placeIn(file: string, path: PropertyKey[]): string {
  return `${file}:${lineAt(readText(file), offsetOf(yamlDocument(file), path))}`;
}

/** With its comments and layout, for a file that `readYamlFile` has accepted and that is to be edited. */
export function yamlDocument(file: string): Document {
  return parseDocument(readText(file), { stringKeys: true });
}

/**
 * Reads a YAML file that a person wrote. `review` finds what the schema cannot express, and `empty` is what a file with
 * nothing in it means, where that is allowed.
 * @throws UsageError with the file, line, field and cause of every problem.
 */
export function readYamlFile<T>(
  file: string,
  schema: z.ZodType<T>,
  review: (value: T) => Problem[] = () => [],
  empty?: unknown,
): T {
  const text = readText(file);
  const document = parseDocument(text, { prettyErrors: false, stringKeys: true });
  const at = (offset: number): string => `${file}:${lineAt(text, offset)}`;
  const [syntax] = [...document.errors, ...document.warnings];
  if (syntax) {
    const hint = syntax.code === 'NON_STRING_KEY' ? '. A value that starts with {{ needs quotes' : unseenCause(text);
    throw new UsageError(`${at(syntax.pos[0])}: ${syntax.message}${hint}`);
  }
  let data: unknown;
  try {
    data = JSON.parse(JSON.stringify(document.toJS() ?? empty ?? null));
  } catch (error) {
    throw new UsageError(`${at(0)}: ${messageOf(error).split('\n')[0]}`);
  }
  if (data === null) throw new UsageError(`${at(0)}: the file is empty`);

  let parsed = schema.safeParse(data);
  if (parsed.error && retype(document, parsed.error.issues)) parsed = schema.safeParse(document.toJS());
  const keys = parsed.success ? [] : knownKeys(z.toJSONSchema(schema, { io: 'input' }));
  const problems = parsed.success ? review(parsed.data) : parsed.error.issues.flatMap((each) => explain(each, keys));
  if (parsed.success && problems.length === 0) return parsed.data;
  const lines = problems.map(
    ({ path, message }) => `${at(offsetOf(document, path))}: ${z.core.toDotPath(path) || 'the file'}: ${message}`,
  );
  throw new UsageError(lines.join('\n') + (parsed.success ? '' : unseenCause(text)));
}
