// A run and its gate as reports.
import type { Definition } from '../../cases/schema.ts';
import { isLabsOwn } from '../../judge/verdict.ts';
import {
  code,
  paragraph,
  prose,
  type Report,
  type ReportBlock,
  type ReportBlocks,
  type RichText,
  section,
  strong,
  type TestCase,
} from '../../report/report.ts';
import { breachInWords } from '../../report/wording.ts';
import { type Group, groupBy, unique } from '../../util/collections.ts';
import { clip, plural } from '../../util/text.ts';
import { type Checked, type Gate, type GateFindingKind, KINDS } from './gate.ts';
import { clientOf, explanation, failsGate, headline, howToAccept, movement } from './wording.ts';

/** By the case's id. */
export type Definitions = Map<string, Pick<Definition, 'title' | 'spec'>>;

/** A comment on a pull request holds 65,536 characters. */
const ROWS = 40;

/** Past this many, a terminal counts the cells that do not fail the gate, and does not name them. */
const NAMED = 10;

/** With a baseline, what fails the gate. Without, a breach, as on the site. */
function junitOutcome(cell: Checked): TestCase['outcome'] {
  const status = cell.result?.status ?? 'test-failed';
  const fails = cell.kind ? failsGate(cell) : status === 'test-failed' || Boolean(cell.result?.breach);
  if (fails) return status === 'test-failed' ? 'error' : 'failure';
  return status === 'supported' ? undefined : 'skipped';
}

function testCasesOf({ cells, problems }: Gate, cases: Definitions): TestCase[] {
  const tests = cells.map((cell): TestCase => {
    const { result, kind, expected } = cell;
    const about = cases.get(cell.case);
    const lines = [
      about?.title,
      explanation(cell),
      expected?.reason,
      result && breachInWords(result),
      result?.brokenRule?.url ?? about?.spec.url,
      result && `mcp-lab show ${result.id}`,
    ];
    return {
      suite: clientOf(cell),
      name: `${cell.case} (${cell.transport})`,
      seconds: (result?.durationMs ?? 0) / 1000,
      outcome: junitOutcome(cell),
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
  return tests;
}

/** The cells that differ from the baseline. */
function changesIn({ cells }: Gate): [GateFindingKind, Group<Checked>][] {
  return [...groupBy(cells, ({ kind }) => kind ?? 'same')].filter(([kind]) => kind !== 'same');
}

function cellTable(cells: Checked[], cases: Definitions, namesClient: boolean): ReportBlocks {
  const rows = cells.slice(0, ROWS).map((cell): RichText[] => {
    const about = cases.get(cell.case);
    const where = [namesClient && clientOf(cell), cell.case, cell.transport].filter(Boolean).join(', ');
    const specUrl = cell.result?.brokenRule?.url ?? about?.spec.url;
    const why = [clip(explanation(cell), 240), cell.expected?.reason && `Baseline: ${clip(cell.expected.reason, 120)}`];
    return [
      [about?.title ?? '', { text: where, style: 'under' }],
      movement(cell),
      why.filter(Boolean).join(' '),
      specUrl ? { text: cell.result?.breach ?? 'no breach', href: specUrl } : '',
      cell.result ? code(cell.result.id) : '',
    ];
  });
  const headings = ['Case', 'Status', 'What is missing', 'Spec', 'Result'];
  return [
    rows.length > 0 && { type: 'table', label: 'Cells', headings, rows },
    cells.length > ROWS && paragraph(`And ${cells.length - ROWS} more.`),
  ];
}

/** A whole run, for a job page or a pull request. What changed comes first, and what is as expected is folded away. */
export function presentRun(gate: Gate, cases: Definitions): Report {
  const { cells, problems, passed } = gate;
  const hasBaseline = passed !== undefined;
  const namesClient = unique(cells.map(clientOf)).length > 1;
  const table = (own: Checked[]): ReportBlocks => cellTable(own, cases, namesClient);
  const unchanged = cells.filter(({ kind }) => (kind ?? 'same') === 'same');
  const shortfalls = unchanged.filter(({ result }) => result?.status !== 'supported');
  const known: ReportBlocks = [
    shortfalls.length > 0 && {
      type: 'folded',
      summary: plural(shortfalls.length, 'known shortfall'),
      blocks: table(shortfalls),
    },
  ];
  const tested = unique(
    cells.flatMap(({ result }) => (result ? `${result.client.name} ${result.client.version}` : [])),
  );
  const closing = [
    hasBaseline && `Supported, as expected: ${unchanged.length - shortfalls.length}.`,
    tested.length > 0 && `Tested: ${tested.join(', ')}. `,
  ];
  const hint = tested.length > 0 ? prose('`mcp-lab show RESULT` prints a recording.') : [];
  const sign = passed ? '✅ ' : '❌ ';
  return {
    title: `${hasBaseline ? sign : ''}MCP compatibility: ${headline(gate).replace(/^The/, 'the')}`,
    blocks: [
      ...problems.map((problem) => paragraph(strong(clip(problem, 500)))),
      ...changesIn(gate).map(([kind, own]) => section(kind, `${KINDS[kind].words} (${own.length})`, ...table(own))),
      paragraph(howToAccept(gate) ?? ''),
      ...(hasBaseline ? known : table(shortfalls)),
      paragraph(closing.filter(Boolean).join(' '), ...hint),
    ],
    tests: testCasesOf(gate, cases),
  };
}

interface GateContext {
  cases: Definitions;
  /** The baseline. */
  file: string;
  /** Whether an update was asked for, and whether it was made. */
  updating: boolean;
  updated: boolean;
  /** The command that prints a result. */
  show: (id: string) => string;
}

function changeList(kind: GateFindingKind, cells: Checked[], { cases, updated, show }: GateContext): ReportBlock {
  const { words, fails } = KINDS[kind];
  const failing = fails && !updated;
  const items = (fails ? cells : cells.slice(0, NAMED)).map((cell): { text: RichText; notes?: string[] } => {
    const text = [`${clientOf(cell)} `, strong(cell.case), ` ${cell.transport}: ${movement(cell)}`];
    if (!failing || cell.result?.status === 'supported') return { text };
    const about = cases.get(cell.case);
    const spec = about && `${about.title}: ${cell.result?.brokenRule?.url ?? about.spec.url}`;
    const notes = [
      clip(explanation(cell), 300),
      cell.result && breachInWords(cell.result),
      spec,
      cell.result && show(cell.result.id),
    ];
    return { text, notes: notes.flatMap((note) => note || []) };
  });
  if (items.length < cells.length) items.push({ text: `and ${cells.length - items.length} more` });
  return section(
    kind,
    { text: `${words} (${cells.length})`, tone: failing ? 'bad' : undefined },
    { type: 'list', items },
  );
}

function conclusion(gate: Gate, { file, updating, updated }: GateContext): ReportBlock {
  if (updated) {
    const excused = gate.cells.filter(({ result, kind }) =>
      result ? result.status === 'test-failed' && !isLabsOwn(result.cause) : kind === 'unjudged',
    ).length;
    const advice = ` It excuses ${plural(excused, 'failed test')}: mend each, or give a reason.`;
    return paragraph(`Wrote ${file}.`, excused > 0 ? advice : '');
  }
  if (updating) return paragraph({ text: `Did not write ${file}.`, tone: 'bad' });
  return paragraph({ text: `${headline(gate)}.`, tone: gate.passed ? 'good' : 'bad' }, ` ${howToAccept(gate) ?? ''}`);
}

/** For the end of a run whose results were printed as they came: what differs from the baseline, and whether it passed. */
export function presentGate(gate: Gate, context: GateContext): Report {
  return {
    blocks: [
      ...changesIn(gate).map(([kind, cells]) => changeList(kind, cells, context)),
      ...gate.problems.map((text) => paragraph({ text, tone: 'bad' })),
      conclusion(gate, context),
    ],
  };
}
