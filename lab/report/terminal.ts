// All that reaches a terminal goes through here, because much of it is a client's own text.
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { visible } from '../util/text.ts';
import type { Tone } from './report.ts';

/** One line that can neither move the cursor nor change the terminal's state. */
export function safe(text: string): string {
  return visible(text.replaceAll('\n', '\\n'));
}

export function safeLines(text: string): string {
  return text.split('\n').map(safe).join('\n');
}

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35 } as const;

interface Coloured {
  text: string;
  colour: keyof typeof COLOURS;
}

/** Plain text, or text with a colour. Either is made safe when it is printed. */
export type Span = string | Coloured;

function textOf(span: Span): string {
  return safe(typeof span === 'string' ? span : span.text);
}

export function isInteractive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb' && !process.env.CI;
}

/** With a `lead`, a line is a paragraph: in a terminal it wraps, and its further lines are indented as far as the lead. */
export interface Line {
  lead?: Span[];
  spans: Span[];
}

/** A paragraph's bounds in columns, however wide or narrow the terminal is. */
const PARAGRAPH = { widest: 120, narrowest: 30 };

/** Measuring is too slow for the thousands of cells of a matrix, and each of these takes one column. */
const NARROW = /^[ -~✓◐✗·†…]*$/;

/** The columns that text takes in a terminal. A Chinese character or an emoji takes two. */
export function widthOf(spans: Span[]): number {
  const text = spans.map(textOf).join('');
  return NARROW.test(text) ? text.length : stringWidth(text);
}

/** The spaces that fill a width. */
export function padding(spans: Span[], width: number): string {
  return ' '.repeat(Math.max(width - widthOf(spans), 0));
}

function paint(stream: NodeJS.WriteStream, spans: Span[]): string {
  const coloured = isInteractive(stream) && !process.env.NO_COLOR;
  return spans
    .map((span) =>
      coloured && typeof span !== 'string' ? `\x1b[${COLOURS[span.colour]}m${textOf(span)}\x1b[0m` : textOf(span),
    )
    .join('');
}

export function writeLine(stream: NodeJS.WriteStream, { lead, spans }: Line): void {
  let text = paint(stream, spans);
  if (lead && stream.columns) {
    const indent = widthOf(lead);
    const room = Math.max(Math.min(stream.columns, PARAGRAPH.widest) - indent - 1, PARAGRAPH.narrowest);
    // Chinese and Japanese have no spaces to break at. Other long words are paths and addresses, which stay whole.
    const hard = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);
    text = wrapAnsi(text, room, { hard }).replaceAll('\n', `\n${' '.repeat(indent)}`);
  }
  stream.write(`${(paint(stream, lead ?? []) + text).trimEnd()}\n`);
}

/** A line of a command's answer. */
export function print(...spans: Span[]): void {
  writeLine(process.stdout, { spans });
}

export function printLines(text: string): void {
  for (const line of text.split('\n')) print(line);
}

/** A line about a command's progress. */
export function note(...spans: Span[]): void {
  writeLine(process.stderr, { spans });
}

export function warn(message: string): void {
  note({ text: 'warning: ', colour: 'yellow' }, message);
}

export function complain(message: string): void {
  for (const line of message.split('\n')) note({ text: 'error: ', colour: 'red' }, line);
}

/** JSON leaves some unsafe characters bare. Escaped, they parse to the same value. */
export function printJson(value: unknown): void {
  process.stdout.write(`${visible(JSON.stringify(value))}\n`);
}

type TableCell = Span | Span[];

export function columnWidths(rows: TableCell[][]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf([cell].flat()));
  }
  return widths;
}

/** The last column needs no padding, and may hold whole messages, so it is not measured. */
export function alignColumns(rows: TableCell[][]): Line[] {
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const widths = columnWidths(rows.map((row) => row.slice(0, columns - 1)));
  const padded = (cell: TableCell, column: number): Span[] => {
    const spans = [cell].flat();
    const width = widths[column];
    return width === undefined ? spans : [...spans, padding(spans, width + 2)];
  };
  return rows.map((row) => ({ spans: row.flatMap(padded) }));
}

export function printTable(rows: Span[][]): void {
  for (const line of alignColumns(rows)) writeLine(process.stdout, line);
}

const TONES = {
  good: { sign: '✓', colour: 'green' },
  warning: { sign: '◐', colour: 'yellow' },
  bad: { sign: '✗', colour: 'red' },
  error: { sign: '!', colour: 'magenta' },
  unknown: { sign: '?', colour: 'dim' },
  skipped: { sign: '-', colour: 'dim' },
} as const;

export function toned(tone: Tone, text: string): Coloured {
  return { text, colour: TONES[tone].colour };
}

/** A status by shape as well as colour. */
export function signed(tone: Tone, word?: string): Coloured {
  return toned(tone, word ? `${TONES[tone].sign} ${word}` : TONES[tone].sign);
}

export function dim(text: string): Span {
  return { text, colour: 'dim' };
}

export function bold(text: string): Span {
  return { text, colour: 'bold' };
}
