import { bold, columnWidths, dim, print, printTable, type Span } from '../report/terminal.ts';
import type { Cell } from '../store/cells.ts';
import { unique } from '../util/collections.ts';
import { compareText, plural } from '../util/text.ts';
import { statusSpan } from './status.ts';

/** A column's two lines of heading. The second names whatever sets it apart from the usual. */
function heading(
  { client, platform, surface, profile, model, operator, submitted, newestRelease }: Cell,
  manySystems: boolean,
): [string, string] {
  const unusual = [
    newestRelease && `old (newest ${newestRelease})`,
    manySystems && platform.os,
    surface !== 'headless' && surface,
    profile !== 'default' && profile,
    model.mode === 'live' && 'live',
    ...(operator?.plan === undefined ? [] : [operator.plan, model.name]),
    submitted && `sent by ${submitted.by}`,
  ];
  return [client.id, [client.version, ...unusual].filter(Boolean).join(', ')];
}

function cellSpan(cell: Cell | undefined): Span {
  if (!cell) return dim('· not tested');
  const number = cell.measurement && `(${plural(cell.measurement.value, cell.measurement.unit.replace(/s$/, ''))})`;
  const facts = [
    number ?? cell.protocolVersion,
    cell.caveats?.length && '†',
    cell.byApplication && '*',
    cell.unsafe && '(unsafe)',
    cell.flaky && '(flaky)',
    cell.stale && '(stale)',
  ].filter(Boolean);
  return statusSpan(cell, facts.map((fact) => ` ${fact}`).join(''));
}

/** Cases by clients, in as many tables as the terminal's width needs. */
export function printMatrix(cells: Cell[]): void {
  const manySystems = new Set(cells.map(({ platform }) => platform.os)).size > 1;
  const columnOf = (cell: Cell): string => JSON.stringify(heading(cell, manySystems));
  const rowOf = (cell: Cell): string => `${cell.case} ${cell.transport}`;
  const found = new Map(cells.map((cell) => [`${rowOf(cell)} ${columnOf(cell)}`, cell]));
  const columns = unique(cells.map(columnOf));
  const headings = columns.map((column): [string, string] => JSON.parse(column));
  const rows: Span[][] = [
    [bold('case'), bold('transport'), ...headings.map(([id]) => bold(id))],
    ['', '', ...headings.map(([, version]) => dim(version))],
    ...unique(cells.map(rowOf))
      .sort(compareText)
      .map((row) => [...row.split(' '), ...columns.map((column) => cellSpan(found.get(`${row} ${column}`)))]),
  ];

  const [caseWidth = 0, transportWidth = 0, ...widths] = columnWidths(rows).map((width) => width + 2);
  const room = (process.stdout.columns || Number.POSITIVE_INFINITY) + 2 - caseWidth - transportWidth;
  for (let from = 0, to = 0; from < widths.length; from = to) {
    let used = widths[to++] ?? 0;
    while (to < widths.length && used + (widths[to] ?? 0) <= room) used += widths[to++] ?? 0;
    if (from > 0) print();
    printTable(rows.map((row) => [...row.slice(0, 2), ...row.slice(2 + from, 2 + to)]));
  }
  const key = [
    cells.some(({ breach }) => breach) &&
      '(MUST), (SHOULD) It breaks such a rule of the spec. "mcp-lab show" quotes it.',
    cells.some(({ unsafe }) => unsafe) && "(unsafe) The case's input crashed or hung the client in every run.",
    cells.some(({ caveats }) => caveats?.length) &&
      '† The real provider would refuse what the client sent its model. Where the feature rests on that, it is partial.',
    cells.some(({ byApplication }) => byApplication) &&
      "* The client leaves a part of this to its application; the lab's host did it.",
    cells.some(({ stale }) => stale) &&
      '(stale) The test has changed since. "mcp-lab history" says how, and "mcp-lab run --missing" runs it again. Where its case no longer applies, "mcp-lab retract" removes it.',
    cells.some(({ submitted }) => submitted) &&
      'The lab did not run the results that someone sent. It judged their recordings again.',
  ].filter((line) => line !== false);
  if (key.length > 0) print();
  for (const line of key) print(dim(line));
}
