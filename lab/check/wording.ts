// The words that a check's terminal report, page and JUnit file share.

import { TRANSPORT_NAMES } from '../audit/wording.ts';
import { type Group, groupBy, unique } from '../util/collections.ts';
import { clip, plural, thousands } from '../util/text.ts';
import type { CheckReport } from './check.ts';
import type { CheckFinding } from './finding.ts';
import { CASES } from './traits.ts';
import type { ClientView } from './view.ts';

export const PREDICTION =
  'This is a prediction from the published matrix. No client was started, and no tool was called.';

const KIND_WORDS: Record<CheckFinding['kind'], [cell: string, problem: string]> = {
  connection: ['', 'Does not connect'],
  dropped: ['dropped', 'Never reaches the model'],
  refused: ['refused', "Refused by the model's provider"],
  unanswered: ['no answer', 'The server does not answer'],
  arguments: ['arguments', 'The call does not arrive intact'],
  result: ['result', 'Part of the result is lost'],
  description: ['cut', 'The description is cut'],
  instructions: ['', 'The instructions are cut or lost'],
  schema: ['schema', 'The schema loses something'],
};

/** The findings of one kind that one case explains. */
export interface FindingGroup {
  case: string;
  /** What is wrong, with which tools. */
  headline: string;
  clients: string[];
  findings: Group<CheckFinding>;
}

export function problemsOf({ findings }: CheckReport): FindingGroup[] {
  return [...groupBy(findings, (each) => `${each.kind} ${each.case}`).values()].map((alike) => {
    const tools = unique(alike.flatMap(({ tool }) => tool ?? [])).map((name) => clip(name, 40));
    const named = tools.length > 3 ? `${tools.slice(0, 2).join(', ')} and ${tools.length - 2} more` : tools.join(', ');
    return {
      case: alike[0].case,
      headline: KIND_WORDS[alike[0].kind][1] + (named && `: ${named}`),
      clients: unique(alike.map(({ client }) => client)),
      findings: alike,
    };
  });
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

export function noProblemInWords({ clients }: CheckReport): string {
  return clients.some(({ inconclusive }) => inconclusive)
    ? 'Nothing was found, but not every client gave an answer.'
    : 'Nothing to fix.';
}

export interface ToolCell {
  words: string;
  level: 'fine' | 'changed' | 'lost' | 'unknown';
}

export function cellOf({ findings }: CheckReport, { id, tools, calls }: ClientView, name: string): ToolCell {
  const view = tools.find((tool) => tool.name === name);
  if (!view || view.status === 'unknown' || view.status === 'unlisted')
    return { words: view?.status === 'unlisted' ? 'not listed' : '?', level: 'unknown' };
  const kinds = unique(findings.filter(({ client, tool }) => client === id && tool === name).map(({ kind }) => kind));
  const words = [...kinds.map((kind) => KIND_WORDS[kind][0]), ...(view.renamed ? ['renamed'] : [])];
  if (kinds.length > 0)
    return {
      words: words.join(', '),
      level: kinds.includes('dropped') || kinds.includes('refused') ? 'lost' : 'changed',
    };
  const call = calls.find(({ tool }) => tool === name);
  if (call?.returned === false) return { words: ['no result seen', ...words].join(', '), level: 'unknown' };
  return {
    words: [call ? 'called' : 'offered', ...words].join(', '),
    level: 'fine',
  };
}

export function connectionInWords({ connected, protocolVersion, transport, inconclusive }: ClientView): string {
  const known = connected
    ? `${protocolVersion ?? 'Connected'}, on ${TRANSPORT_NAMES[transport]}`
    : connected === false
      ? 'Does not connect'
      : '';
  return [known, inconclusive && `Inconclusive: ${inconclusive}`].filter(Boolean).join('. ');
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
