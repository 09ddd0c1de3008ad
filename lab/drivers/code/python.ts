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

const TYPING_MODULES = /^(typing|typing_extensions|collections\.abc|__future__)$/;
const OPERATION = /^(Binary|Unary|Await|Conditional|Lambda)Expression$/;
const COMPARISON = /^(CompareOp|in|is)$/;

/** Where a lone comma is all that makes a tuple. */
const COMMA_COUNTS = /^(Subscript|MemberExpression|SequencePattern)$/;

/** Where a tuple means the same with and without its parentheses. */
const BARE_TUPLES = /^(ReturnStatement|AssignStatement|ForStatement)$/;

/** What the value of a type alias is made of. */
const TYPE_PARTS = /^(VariableName|PropertyName|MemberExpression|Subscript|BinaryExpression|BitOp|None|[.,[\]])$/;

function has({ children }: Node, pattern: RegExp): boolean {
  return children.some(({ name }) => pattern.test(name));
}

/** A string in one kind of quotes. A raw one keeps its backslashes. */
function requoted({ name, text }: Node): Node {
  const [, prefix = '', , body = text] = /^(\w*)("""|'''|"|')(.*)\2$/s.exec(text) ?? [];
  const plain = /r/i.test(prefix) ? body : body.replace(/\\(["'])|(\\.)/gs, '$1$2');
  return leaf(name, `${prefix.toLowerCase()}"${plain}"`);
}

/** The grammar reads `not a or b` as `not (a or b)`, and `await a + b` as `await (a + b)`. */
function isMisread(node: Node): boolean {
  const [first, operand] = node.children;
  const takesTooMuch = first?.name === 'await' || (first?.name === 'not' && operand && has(operand, /^(and|or)$/));
  if (takesTooMuch && operand?.name === 'BinaryExpression') return true;
  return (OPERATION.test(node.name) || node.name === 'ParenthesizedExpression') && node.children.some(isMisread);
}

/** Where the tree is wrong, the words count as they stand, with their parentheses. */
function withoutMisreadings(node: Node): Node {
  if (!OPERATION.test(node.name) || !isMisread(node))
    return { ...node, children: node.children.map(withoutMisreadings) };
  const whole = rewrite(node, (each) => (each.name.endsWith('String') ? leaf(each.name, each.text) : each));
  return { ...node, name: 'Words', children: descendants(whole).filter(({ children }) => children.length === 0) };
}

function withoutParentheses(node: Node, parent: Node): Node[] {
  const inside = node.children.slice(1, -1);
  if (node.name === 'TupleExpression') {
    const isBare = BARE_TUPLES.test(parent.name) && !has(parent, /^[,*]$/) && inside.length > 1;
    return isBare ? inside : [node];
  }
  if (node.name !== 'ParenthesizedExpression') return [node];
  // The grammar gives `a < b < c` the tree of `(a < b) < c`, which means something else.
  const breaksChain =
    has(parent, COMPARISON) && parent.name === 'BinaryExpression' && inside.some((each) => has(each, COMPARISON));
  return breaksChain ? [node] : inside;
}

function withoutLayout(node: Node): Node | Node[] {
  if (node.name === 'Comment' || node.name === ';') return [];
  if (node.name === 'Words') return node;
  if (node.name === 'StatementGroup') return node.children;
  if (node.name === 'String' || node.name === 'FormatString') return requoted(node);
  const bare = { ...node, children: node.children.flatMap((child) => withoutParentheses(child, node)) };
  const commas = node.children.filter(({ name }) => name === ',').length;
  return commas === 1 && COMMA_COUNTS.test(node.name) ? bare : withoutTrailingComma(bare);
}

function isDocstring({ name, children }: Node): boolean {
  return name === 'ExpressionStatement' && children.length === 1 && children[0]?.name === 'String';
}

function isForTypeCheckers(node: Node): boolean {
  const isGuard = node.name === 'IfStatement' && /^(typing\.)?TYPE_CHECKING$/.test(node.children[1]?.text ?? '');
  return (isGuard && !has(node, /^(else|elif)$/)) || node.name === 'TypeDefinition';
}

/**
 * Annotations stay where a library may read them: on a class's fields, and on a function that has a decorator.
 * `owner` is the name of the nearest definition around the node.
 */
function withoutTypes(node: Node, owner: string): Node[] {
  if (isDocstring(node) || isForTypeCheckers(node)) return [];
  const isRead = owner === 'ClassDefinition' || owner === 'DecoratedStatement';
  if (!isRead && (node.name === 'TypeDef' || node.name === 'TypeParamList' || node.text === '->')) return [];
  if (!isRead && node.name === 'AssignStatement' && !has(node, /^AssignOp$/)) return [];

  const isDecorated = owner === 'DecoratedStatement' && node.name === 'FunctionDefinition';
  const isDefinition = /^(ClassDefinition|FunctionDefinition|DecoratedStatement)$/.test(node.name);
  const children = node.children.flatMap((child) => {
    if (isDecorated) return withoutTypes(child, child.name === 'Body' ? node.name : owner);
    return withoutTypes(child, isDefinition ? node.name : owner);
  });
  return [{ ...node, children }];
}

/** How often each name occurs, apart from in imports. */
function countNames(root: Node): Map<string, number> {
  const code = rewrite(root, (node) => (node.name === 'ImportStatement' ? [] : node));
  const counts = new Map<string, number>();
  for (const { name, text } of descendants(code)) {
    const words = name === 'VariableName' || name === 'FormatString' ? (text.match(/\w+/g) ?? []) : [];
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** Such as `Json = dict[str, Any]`, where only annotations name it. */
function isAlias({ name, children: [target, , ...value] }: Node, uses: Map<string, number>): boolean {
  const isTypeName = name === 'AssignStatement' && /^[A-Z]\w*[a-z]\w*$/.test(target?.text ?? '');
  const parts = value.flatMap((each) => [each, ...descendants(each)]);
  return isTypeName && uses.get(target?.text ?? '') === 1 && parts.every((part) => TYPE_PARTS.test(part.name));
}

/** One node for each name that a statement imports, but for those that serve types alone. */
function importsOf({ children }: Node, inCode: Map<string, number>, anywhere: Map<string, number>): Node[] {
  const words = children.filter(({ name }) => name !== '(' && name !== ')').map(({ text }) => text);
  const split = words.indexOf('import');
  const module = words.slice(1, split).join('');
  const items = words.slice(split + 1).join(' ');
  return items.split(' , ').flatMap((item) => {
    const bound = item.split(' as ')[1] ?? item.split(' ')[0] ?? '';
    const isForTypes = anywhere.has(bound) || TYPING_MODULES.test(module || bound);
    return isForTypes && !inCode.has(bound) && bound !== '*' ? [] : leaf('Import', `${module}: ${item}`);
  });
}

/** A module's syntax tree as text, without its comments, docstrings, layout and types. */
export function outlinePython(text: string): string {
  // The grammar wrongly wants an argument in a pattern such as `case Changed():`.
  const tree = rewrite(parse(require('@lezer/python').parser, text), (node) =>
    node.name === 'PatternArgList' ? { ...node, children: node.children.filter((each) => each.text !== '') } : node,
  );
  checkWhole(tree);
  const whole = rewrite(withoutMisreadings(tree), withoutLayout);
  const untyped = { ...whole, children: whole.children.flatMap((node) => withoutTypes(node, whole.name)) };
  const uses = countNames(untyped);
  const code = { ...untyped, children: untyped.children.filter((node) => !isAlias(node, uses)) };
  const [inCode, anywhere] = [countNames(code), countNames(whole)];
  const { children } = rewrite(code, (node) =>
    node.name === 'ImportStatement'
      ? importsOf(node, inCode, anywhere)
      : { ...node, children: withRunsSorted(node.children, 'Import') },
  );
  return withRunsSorted(children, 'Import').map(outline).join('\n');
}
