import { createRequire } from 'node:module';
import {
  checkWhole,
  descendants,
  leaf,
  type Node,
  outline,
  parse,
  rewrite,
  withoutTrailingComma,
  withRunsSorted,
} from './tree.ts';

/** The grammar is loaded only when a host needs it. */
const require = createRequire(import.meta.url);

/** The grammar ends no statement after one of these words, so it is shown an ordinary name of the same length. */
const CONSTANTS = /\b(true|false|nil)\b/g;

/** The operations that bind more tightly than any binary one. */
const TIGHT = /^(UnaryExp|SelectorExpr|CallExpr|IndexExpr|SliceExpr|TypeAssertion)/;

function withoutParentheses(node: Node, parent: Node): Node[] {
  if (node.name !== 'ParenthesizedExpr') return [node];
  const inside = node.children.slice(1, -1);
  // The grammar gives `*a.b` the tree of `(*a).b`, which means something else.
  const holdsPrefix = /^[-+!^*&<]/.test(inside[0]?.text ?? '') && TIGHT.test(parent.name);
  return holdsPrefix ? [node] : inside;
}

function withoutLayout(node: Node): Node | Node[] {
  const { name, text } = node;
  if (name.endsWith('Comment')) return text.startsWith('//go:') ? leaf(name, text.trimEnd()) : [];
  if (name === 'ImportDecl') return descendants(node).filter((each) => each.name === 'ImportSpec');
  if (name === 'String') return leaf(name, text.replace(/^`([^\\"\n]*)`$/, '"$1"'));
  const children = node.children.flatMap((child) => withoutParentheses(child, node));
  if (name === 'ForClause') return { ...node, children };
  return withoutTrailingComma({ ...node, children: children.filter((child) => child.text !== ';') });
}

/** A file's syntax tree as text, without its comments and layout. Types stay, since in Go they decide what code does. */
export function outlineGo(text: string): string {
  const parsed = text.replace(CONSTANTS, (word) => 'x'.repeat(word.length));
  const tree = parse(require('@lezer/go').parser, text, parsed);
  checkWhole(tree);
  const declarations = rewrite(tree, withoutLayout).children.filter((each) => each.text !== ';');
  return withRunsSorted(declarations, 'ImportSpec').map(outline).join('\n');
}
