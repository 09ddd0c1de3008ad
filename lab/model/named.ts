// A real model can try a tool of which it knows only the name. The stand-in cannot, and that is not the client's fault.
import { stringsIn, tryParse } from '../../fixture-server/protocol/json.ts';
import { escapeRegExp } from '../util/text.ts';
import { SERVER_NAME, type SortedRequest } from './context.ts';
import { codeTool, dispatcher, searchTool, withoutDeclarations } from './indirect.ts';

const DENIAL =
  /(?<![a-z])(no|not|none|nothing|cannot|unable|failed|unknown|missing|unavailable|excluded|notfound|unmatched)(?![a-z])|n't\b/i;

/** Where a sentence or a JSON list ends. A line that goes on as a list of bullets does not. */
const CLAUSE_END = /[.;!?]\s|[\]}]|\n(?!\s*[-*•] )/;

const DENIED_AFTER = /^[^\w\n]{0,4}(?:(?:is|was|does|could) )?(?:not|unknown|unavailable)\b/i;

function withoutName(text: string, name: string): string {
  return text.replace(new RegExp(String.raw`(?<![\w.-])${escapeRegExp(name)}(?![\w-]|\.\w)`, 'g'), '');
}

/** Whether a text has the name behind the server's, or as an item of its own: "plain" in a sentence is only a word. */
function lists(text: string, name: string): boolean {
  const spelled = name.split(/[^a-z0-9]/i).join('[_.-]');
  const qualified = String.raw`(?<![a-z0-9])${SERVER_NAME}[_.:/-]+${spelled}(?![\w-]|\.\w)`;
  const item = String.raw`(?<=(?:^|[:,"'\x60[*•>]|^\s*-|\d\.) *)${spelled}(?= *(?:$|[,:"'\x60\](*<]| -|\.(?!\w)))`;
  return [...text.matchAll(new RegExp(`${qualified}|${item}`, 'gim'))].some(({ 0: found, index }) => {
    const before = text.slice(0, index).split(CLAUSE_END).at(-1) ?? '';
    return !DENIAL.test(before) && !DENIED_AFTER.test(text.slice(index + found.length));
  });
}

/** What the client's search has answered, less the query, which an honest "no tool found" repeats. */
function searchAnswers({ conversation: { tools, calls, parts } }: SortedRequest): string[] {
  const searches = [searchTool(tools), codeTool(tools)];
  return parts.flatMap(({ text, resultOf, isError }) => {
    const call = calls.find(({ id }) => id === resultOf);
    if (!text || isError || !call || !searches.some((tool) => tool?.name === call.name)) return [];
    return stringsIn(tryParse(call.arguments)).reduce(withoutQuery, text);
  });
}

/** A query's words may come back in quotes or as a list. Joined without a space or a comma, they are a tool's name. */
function withoutQuery(text: string, query: string): string {
  const words = query.split(' ').map(escapeRegExp);
  return text.replace(new RegExp(words.join(String.raw`["'\x60]?(?:, *| +)["'\x60]?`), 'gi'), '');
}

/** What the client says of its generic call. With no search to ask, the system prompt is where it lists the tools. */
function dispatchNotes({ conversation: { tools, parts } }: SortedRequest): string[] {
  const tool = dispatcher(tools);
  if (!tool) return [];
  const prompt = searchTool(tools) ? [] : parts.filter(({ role }) => role === 'system' || role === 'developer');
  return [...stringsIn([tool.description, tool.inputSchema]), ...prompt.flatMap(({ text }) => text ?? [])];
}

/** Whether the client's search or generic call names a tool of the fixture's that it has not offered. */
export function isNamed(name: string, seen: SortedRequest): boolean {
  // Two of the fixture's names can become one, which is then the name of the tool that was offered.
  const taken = seen.offered.map((tool) => tool.name);
  return [...searchAnswers(seen), ...dispatchNotes(seen)].some((text) =>
    lists(taken.reduce(withoutName, withoutDeclarations(text)), name),
  );
}
