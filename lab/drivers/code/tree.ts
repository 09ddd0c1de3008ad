// Syntax trees from Lezer grammars, in a form that is easy to prune and to compare.
import type { SyntaxNode } from '@lezer/common';
import type { LRParser } from '@lezer/lr';
import { compareText } from '../../util/text.ts';

export interface Node {
  name: string;
  text: string;
  /** Everything in it but white space. What the grammar has no node for is here as a node with no name. */
  children: Node[];
}

const ERROR = '⚠';

export function leaf(name: string, text: string): Node {
  return { name, text, children: [] };
}

function convert(node: SyntaxNode, text: string): Node {
  const children: Node[] = [];
  let at = node.from;
  const addGap = (to: number): void => {
    const gap = text.slice(at, to).replace(/\\\n|\s/g, '');
    if (gap) children.push(leaf('', gap));
  };
  for (let child = node.firstChild; child; child = child.nextSibling) {
    addGap(child.from);
    children.push(convert(child, text));
    at = child.to;
  }
  if (node.firstChild) addGap(node.to);
  return { name: node.name, text: text.slice(node.from, node.to), children };
}

/** `parsed` is a text of the same length that the grammar reads in its place. */
export function parse(parser: LRParser, text: string, parsed: string = text): Node {
  return convert(parser.parse(parsed).topNode, text);
}

/** Replaces each node, from the leaves up, by the nodes that `change` gives for it. */
export function rewrite(node: Node, change: (node: Node) => Node | Node[]): Node {
  return { ...node, children: node.children.flatMap((child) => change(rewrite(child, change))) };
}

export function descendants(node: Node): Node[] {
  return node.children.flatMap((child) => [child, ...descendants(child)]);
}

export function withoutTrailingComma(node: Node): Node {
  const isTrailing = (at: number): boolean => /^[)\]}]$/.test(node.children[at + 1]?.text ?? '');
  return { ...node, children: node.children.filter(({ text }, at) => text !== ',' || !isTrailing(at)) };
}

/** Sorts each run of neighbours with this name. What stands between two runs stays between them. */
export function withRunsSorted(nodes: Node[], name: string): Node[] {
  const runs: Node[][] = [];
  for (const node of nodes) {
    const run = runs.at(-1);
    if (node.name === name && run?.[0]?.name === name) run.push(node);
    else runs.push([node]);
  }
  return runs.flatMap((run) => run.sort((a, b) => compareText(outline(a), outline(b))));
}

/** @throws SyntaxError where the grammar had to guess, since two programs could then have the same tree. */
export function checkWhole(root: Node): void {
  if (descendants(root).some(({ name }) => name === ERROR)) throw new SyntaxError('The grammar cannot read it.');
}

export function outline({ name, text, children }: Node): string {
  return children.length > 0 ? `${name}(${children.map(outline).join(' ')})` : `${name}${JSON.stringify(text)}`;
}
