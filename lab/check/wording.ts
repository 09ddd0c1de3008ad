// The parts of a check's report, in words.
import type { Tone } from '../report/report.ts';
import { transportInWords } from '../report/wording.ts';
import { type Group, unique } from '../util/collections.ts';
import { clip, plural, thousands } from '../util/text.ts';
import type { CheckReport } from './check.ts';
import type { CheckFinding } from './finding.ts';
import { CASES } from './traits.ts';
import type { ClientView } from './view.ts';

const KIND_WORDS: Record<CheckFinding['kind'], { cell: string; headline: string }> = {
  connection: { cell: '', headline: 'Does not connect' },
  dropped: { cell: 'dropped', headline: 'Never reaches the model' },
  refused: { cell: 'refused', headline: "Refused by the model's provider" },
  unanswered: { cell: 'no answer', headline: 'The server does not answer' },
  arguments: { cell: 'arguments', headline: 'The call does not arrive intact' },
  result: { cell: 'result', headline: 'Part of the result is lost' },
  description: { cell: 'cut', headline: 'The description is cut' },
  instructions: { cell: '', headline: 'The instructions are cut or lost' },
  schema: { cell: 'schema', headline: 'The schema loses something' },
};

/** What is wrong, and with which tools, for findings of one kind. */
export function headlineOf(findings: Group<CheckFinding>): string {
  const tools = unique(findings.flatMap(({ tool }) => tool ?? [])).map((name) => clip(name, 40));
  const named = tools.length > 3 ? `${tools.slice(0, 2).join(', ')} and ${tools.length - 2} more` : tools.join(', ');
  return KIND_WORDS[findings[0].kind].headline + (named && `: ${named}`);
}

/** The plain tool call stands in where no case explains a finding, and its advice is about results. */
const UNEXPLAINED: Partial<Record<CheckFinding['kind'], string>> = {
  dropped: 'Try a name that no client has for a tool of its own.',
  connection: 'Read the recording from that message on. "mcp-lab audit" lists what breaks the protocol.',
};

export function adviceFor(
  { cases }: Pick<CheckReport, 'cases'>,
  { kind, case: id }: Pick<CheckFinding, 'kind' | 'case'>,
): string {
  return (id === CASES.call && UNEXPLAINED[kind]) || (cases[id]?.advice ?? '');
}

/** What became of one tool in one client. */
export function toolStatus(
  { findings }: CheckReport,
  { id, tools, calls }: ClientView,
  name: string,
): { text: string; tone: Tone } {
  const view = tools.find((tool) => tool.name === name);
  if (!view || view.status === 'unknown') return { text: '?', tone: 'unknown' };
  if (view.status === 'unlisted') return { text: 'not listed', tone: 'unknown' };
  const words = (...first: string[]): string => [...first, ...(view.renamed ? ['renamed'] : [])].join(', ');
  const kinds = unique(findings.filter(({ client, tool }) => client === id && tool === name).map(({ kind }) => kind));
  if (kinds.length > 0) {
    const lost = kinds.includes('dropped') || kinds.includes('refused');
    return { text: words(...kinds.map((kind) => KIND_WORDS[kind].cell)), tone: lost ? 'bad' : 'warning' };
  }
  const call = calls.find(({ tool }) => tool === name);
  if (call?.returned === false) return { text: words('no result seen'), tone: 'unknown' };
  return { text: words(call ? 'called' : 'offered'), tone: 'good' };
}

const REACHED = { whole: 'arrived', cut: 'cut', no: 'not passed on' };

export function callInWords({ calls }: ClientView, tool: string): string {
  const call = calls.find((each) => each.tool === tool);
  if (!call) return '';
  if (call.argumentsIntact === null) return 'It never reached the server.';
  const parts = call.parts.map(({ part, reached }) => `${part} ${REACHED[reached]}`);
  return [`arguments ${call.argumentsIntact ? 'intact' : 'changed'}`, ...parts].join(', ');
}

export function connectionInWords({ connected, protocolVersion, transport, inconclusive }: ClientView): string {
  const sentences = [
    connected && `${protocolVersion ?? 'Connected'}, on ${transportInWords(transport)}`,
    connected === false && 'Does not connect',
    inconclusive && `Inconclusive: ${inconclusive}`,
  ];
  return sentences.filter(Boolean).join('. ');
}

export function offersInWords({ tools, connected, inconclusive }: ClientView): string {
  const offered = tools.filter(({ status }) => status === 'offered').length;
  return connected === false || (inconclusive && offered === 0) ? '' : `${offered} of ${plural(tools.length, 'tool')}`;
}

export function tokensInWords({ tokens }: ClientView): string {
  if (!tokens) return '';
  const rough = (count: number): string => thousands(Number(count.toPrecision(2)));
  if (tokens.atFirst === 0 && tokens.all > 0) return `~${rough(tokens.all)} tokens once searched`;
  return tokens.atFirst < tokens.all
    ? `~${rough(tokens.atFirst)} tokens, ~${rough(tokens.all)} once searched`
    : `~${rough(tokens.all)} tokens`;
}
