// A run as JUnit XML, and as Markdown for a job page or a pull request.

import type { Definition } from '../../cases/schema.ts';
import { junitXml, type TestCase } from '../../report/junit.ts';
import { escapeMarkdown, markdownLink } from '../../report/markdown.ts';
import { groupBy } from '../../util/collections.ts';
import { clip, plural } from '../../util/text.ts';
import { type Checked, type Gate, KINDS } from './gate.ts';
import { clientOf, explanation, failsGate, headline, howToAccept, movement } from './wording.ts';

/** By the case's id. */
export type Definitions = Map<string, Pick<Definition, 'title' | 'spec'>>;

/** A comment on a pull request holds 65,536 characters. */
const ROWS = 40;

/** With a baseline, what fails the gate. Without, a missed `must` or `should`, as on the site. */
function junitOutcome(cell: Checked, cases: Definitions): TestCase['outcome'] {
  const status = cell.result?.status ?? 'test-failed';
  const required = /must|should/.test(cases.get(cell.case)?.spec.level ?? '');
  const fails = cell.kind ? failsGate(cell) : status === 'test-failed' || (required && status !== 'supported');
  if (fails) return status === 'test-failed' ? 'error' : 'failure';
  return status === 'supported' ? undefined : 'skipped';
}

export function junitReport({ cells, problems }: Gate, cases: Definitions): string {
  const tests = cells.map((cell): TestCase => {
    const { result, kind, expected } = cell;
    const about = cases.get(cell.case);
    const lines = [
      about?.title,
      explanation(cell),
      expected?.reason,
      about?.spec.url,
      result && `mcp-lab show ${result.id}`,
    ];
    return {
      suite: clientOf(cell),
      name: `${cell.case} (${cell.transport})`,
      seconds: (result?.durationMs ?? 0) / 1000,
      outcome: junitOutcome(cell, cases),
      message: `${kind ? `${KINDS[kind].words}: ` : ''}${movement(cell)}`,
      body: lines.filter(Boolean).join('\n'),
    };
  });
  for (const [index, message] of problems.entries())
    tests.push({
      suite: 'mcp-lab',
      name: `the run (${index + 1})`,
      seconds: 0,
      outcome: 'error',
      message,
      body: message,
    });
  return junitXml(tests);
}

function table(cells: Checked[], cases: Definitions, named: boolean): string {
  const rows = cells.slice(0, ROWS).map((cell) => {
    const about = cases.get(cell.case);
    const where = [named && clientOf(cell), cell.case, cell.transport].filter(Boolean).join(', ');
    const why = [clip(explanation(cell), 240), cell.expected?.reason && `Baseline: ${clip(cell.expected.reason, 120)}`];
    const columns = [
      `${escapeMarkdown(about?.title ?? '')}<br><sub>${escapeMarkdown(where)}</sub>`,
      movement(cell),
      escapeMarkdown(why.filter(Boolean).join(' ')),
      about ? markdownLink(about.spec.level, about.spec.url) : '',
      cell.result ? `\`${cell.result.id}\`` : '',
    ];
    return `| ${columns.join(' | ')} |`;
  });
  const more = cells.length > ROWS ? `\n\nAnd ${cells.length - ROWS} more.` : '';
  return ['| Case | Status | What is missing | Spec | Result |', '|---|---|---|---|---|', ...rows].join('\n') + more;
}

/** What changed comes first, and what is as expected is folded away. */
export function markdownSummary(gate: Gate, cases: Definitions): string {
  const { cells, problems, passed } = gate;
  const named = new Set(cells.map(clientOf)).size > 1;
  const tested = new Set(
    cells.flatMap(({ result }) => (result ? [`${result.client.name} ${result.client.version}`] : [])),
  );
  const changes = groupBy(
    cells.filter(({ kind }) => kind && kind !== 'same'),
    ({ kind }) => kind ?? 'same',
  );
  const short = cells.filter(({ kind, result }) => (kind ?? 'same') === 'same' && result?.status !== 'supported');
  const fine = cells.filter(({ kind, result }) => (kind ?? 'same') === 'same' && result?.status === 'supported');
  const rest = table(short, cases, named);
  const blocks = [
    `## ${passed === undefined ? '' : passed ? '✅ ' : '❌ '}MCP compatibility: ${headline(gate).replace(/^The/, 'the')}`,
    ...problems.map((problem) => `**${escapeMarkdown(clip(problem, 500))}**`),
    ...[...changes].flatMap(([kind, own]) => [`### ${KINDS[kind].words} (${own.length})`, table(own, cases, named)]),
    howToAccept(gate),
    short.length > 0 &&
      (passed === undefined
        ? rest
        : `<details><summary>${plural(short.length, 'known shortfall')}</summary>\n\n${rest}\n\n</details>`),
    `${passed === undefined ? '' : `Supported, as expected: ${fine.length}. `}${tested.size > 0 ? `Tested: ${escapeMarkdown([...tested].join(', '))}. \`mcp-lab show RESULT\` prints a recording.` : ''}`,
  ];
  return `${blocks.filter(Boolean).join('\n\n').trimEnd()}\n`;
}
