// All that reaches a terminal goes through here, because much of it is a client's own text.
import { visible } from '../util/text.ts';

/** One line that can neither move the cursor nor change the terminal's state. */
export function safe(text: string): string {
  return visible(text.replaceAll('\n', '\\n'));
}

export function safeLines(text: string): string {
  return text.split('\n').map(safe).join('\n');
}

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35 } as const;

/** Plain text, or text with a colour. Either is made safe when it is printed. */
export type Span = string | { text: string; colour: keyof typeof COLOURS };

export function textOf(span: Span): string {
  return safe(typeof span === 'string' ? span : span.text);
}

export function isInteractive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb' && !process.env.CI;
}

function write(stream: NodeJS.WriteStream, spans: Span[]): void {
  const coloured = isInteractive(stream) && !process.env.NO_COLOR;
  const pieces = spans.map((span) =>
    coloured && typeof span !== 'string' ? `\x1b[${COLOURS[span.colour]}m${textOf(span)}\x1b[0m` : textOf(span),
  );
  stream.write(`${pieces.join('').trimEnd()}\n`);
}

/** A line of a command's answer. */
export function print(...spans: Span[]): void {
  write(process.stdout, spans);
}

/** A paragraph after a lead, with its further lines under its first. Only a terminal's are folded. */
export function printWrapped(lead: Span | Span[], text: string, style: (line: string) => Span = String): void {
  const spans = [lead].flat();
  const indent = spans.map(textOf).join('').length;
  const room = process.stdout.isTTY ? Math.max(Math.min(process.stdout.columns, 120) - indent, 30) : undefined;
  const [first = '', ...rest] = room
    ? (safe(text).match(new RegExp(`\\S.{0,${room - 2}}(?=\\s|$)|\\S+`, 'g')) ?? [])
    : [text];
  print(...spans, style(first));
  for (const line of rest) print(' '.repeat(indent), style(line));
}

/** A line about a command's progress. */
export function note(...spans: Span[]): void {
  write(process.stderr, spans);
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

export function columnWidths(rows: Span[][]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, textOf(cell).length);
  }
  return widths;
}

export function printTable(rows: Span[][]): void {
  const widths = columnWidths(rows);
  for (const row of rows) {
    print(...row.flatMap((cell, column) => [cell, ' '.repeat((widths[column] ?? 0) - textOf(cell).length + 2)]));
  }
}

export function dim(text: string): Span {
  return { text, colour: 'dim' };
}

export function bold(text: string): Span {
  return { text, colour: 'bold' };
}
