import { createRequire } from 'node:module';
import type { AnyNode, Program } from 'acorn';
import { compareText } from '../../util/text.ts';

/** Where a node is, and how it was spelled. */
const LAYOUT = new Set(['start', 'end', 'raw', 'shorthand']);

/** What is left of an empty statement, and the `export {}` that a compiler adds to a file of types. */
function doesNothing(node: AnyNode): boolean {
  if (node.type === 'ExportNamedDeclaration') return !node.declaration && !node.source && node.specifiers.length === 0;
  return node.type === 'EmptyStatement';
}

/**
 * A module's syntax tree as text, without its comments and layout. `moduleAt` gives what stands for the path in a
 * relative import.
 */
export function outlineJavaScript(text: string, moduleAt: (path: string) => string): string {
  const acorn: typeof import('acorn') = createRequire(import.meta.url)('acorn');
  const program: Program = acorn.parse(text, { ecmaVersion: 'latest', sourceType: 'module' });

  function essence(this: AnyNode, key: string, value: unknown): unknown {
    const node = value as AnyNode | null;
    // A tag function can read how a template was spelled.
    if (key === 'quasi' && node)
      return [text.slice(node.start, node.end), node.type === 'TemplateLiteral' && node.expressions];
    if (LAYOUT.has(key)) return undefined;
    if (key === 'source' && node?.type === 'Literal' && String(node.value).startsWith('.')) {
      return moduleAt(String(node.value));
    }
    const isQuotedName = key === 'key' && node?.type === 'Literal' && 'computed' in this && !this.computed;
    if (isQuotedName) return { type: 'Identifier', name: String(node.value) };
    // JSON has no form for a big integer or for infinity.
    if (typeof value === 'bigint' || typeof value === 'number') return { [typeof value]: String(value) };
    return value;
  }
  const outline = (node: AnyNode): string => JSON.stringify(node, essence);

  const imports: string[] = [];
  const statements: string[] = [];
  for (const node of program.body.filter((each) => !doesNothing(each))) {
    // An import that binds no name is there for its effect, so its place counts.
    if (node.type === 'ImportDeclaration' && node.specifiers.length > 0)
      imports.push(...node.specifiers.map((specifier) => outline({ ...node, specifiers: [specifier] })));
    else statements.push(outline(node));
  }
  return [...imports.sort(compareText), ...statements].join('\n');
}
