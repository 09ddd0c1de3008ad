// A report in a terminal.
import { unique } from '../util/collections.ts';
import { clip } from '../util/text.ts';
import {
  byMessage,
  type FindingGroup,
  phrasesOf,
  present,
  type Report,
  type ReportBlock,
  type ReportBlocks,
  type ReportedCheck,
  type RichText,
  type Tone,
} from './report.ts';
import {
  alignColumns,
  bold,
  dim,
  type Line,
  padding,
  type Span,
  signed,
  toned,
  widthOf,
  writeLine,
} from './terminal.ts';

/** Past this many, the findings that share a fix are counted and not named. */
const MOST_FINDINGS = 12;

const BLANK: Line = { spans: [] };

/** These say that nothing was found out, so they stay in the background. */
const isFaint = (tone: Tone): boolean => tone === 'unknown' || tone === 'skipped';

/** `plain` styles what has no style of its own. */
function spansOf(rich: RichText, plain: (text: string) => Span = String): Span[] {
  return phrasesOf(rich).map(({ text: whole, terminalText: text = whole, style, tone }) => {
    if (tone) return style === 'status' && !isFaint(tone) ? signed(tone, text) : toned(tone, text);
    if (style === 'under') return dim(` ${text}`);
    if (style === 'quiet') return dim(text);
    return style === 'strong' ? bold(text) : plain(text);
  });
}

function groupLines({ headline, findings, fix }: FindingGroup, index: number): Line[] {
  const fixLine = (indent: string): Line => ({ lead: [toned('good', `${indent}Fix: `)], spans: spansOf(fix) });
  const [first] = findings;
  if (headline && first) {
    const where = [first.client, first.subject && clip(first.subject, 40)].filter(Boolean).join(', ');
    return [
      { lead: [`${String(index + 1).padStart(2)}. `], spans: spansOf(headline) },
      { lead: ['    '], spans: [dim(`${where}: ${first.message}${first.seq === null ? '' : ` [${first.seq}]`}`)] },
      fixLine('    '),
    ];
  }
  const messages = byMessage(findings);
  const lines = messages.slice(0, MOST_FINDINGS).map((alike): Line => {
    const subjects = alike.flatMap(({ subject }) => subject ?? []).join(', ');
    const events = unique(alike.flatMap(({ seq }) => seq ?? [])).join(', ');
    return { lead: ['    • '], spans: [subjects && `${subjects}: `, alike[0].message, events && ` [${events}]`] };
  });
  if (messages.length > MOST_FINDINGS)
    lines.push({ spans: [dim(`    … and ${messages.length - MOST_FINDINGS} more, in --html and --json`)] });
  return [...lines, fixLine('      ')];
}

/** A line for each check, with its findings under it. */
function checkLines(checks: ReportedCheck[]): Line[] {
  const titleWidth = Math.max(...checks.map(({ title }) => widthOf([title])));
  return checks.flatMap(({ title, outcome: { tone }, points, summary, groups }) => {
    const plain = isFaint(tone) ? dim : String;
    const figure = spansOf(points, plain);
    const gap = padding([title, ...figure], titleWidth + 8);
    const lead = [signed(tone), plain(` ${title}`), gap, ...figure, '  '];
    return [{ lead, spans: groups.length > 0 ? [] : [dim(summary)] }, ...groups.flatMap(groupLines)];
  });
}

function blockLines(block: ReportBlock): Line[] {
  switch (block.type) {
    case 'section':
      return [{ spans: spansOf(block.title, bold) }, ...linesOf(block.blocks)];
    case 'paragraph': {
      const plain = { lead: dim, quiet: dim, notice: (text: string) => toned('warning', text) };
      return [{ lead: [], spans: spansOf(block.text, block.look && plain[block.look]) }];
    }
    case 'facts': {
      const width = Math.max(...block.items.map(([name]) => widthOf([name])));
      return block.items
        .filter(([, value]) => value)
        .map(([name, value]) => ({ lead: [dim(name), padding([name], width + 2)], spans: spansOf(value) }));
    }
    // A list and code are never wrapped, because they hold commands and addresses to copy.
    case 'list':
      return block.items.flatMap(({ text, notes = [] }) => [
        { spans: ['  ', ...spansOf(text)] },
        ...notes.map((note) => ({ spans: ['    ', dim(note)] })),
      ]);
    case 'code':
      return block.text.split('\n').map((line) => ({ spans: [line] }));
    case 'table': {
      const rows = block.rows.map((row) => row.map((cell) => spansOf(cell)));
      if (block.layout === 'sentences')
        return rows.flatMap((row) => row.map((spans, column) => ({ lead: [column === 0 ? '  • ' : '    '], spans })));
      return alignColumns([block.headings.map((heading) => spansOf(heading, bold)), ...rows]);
    }
    case 'checks':
      return checkLines(block.checks);
    case 'findings':
      return block.groups.flatMap(groupLines);
    case 'folded':
    case 'recording':
      return [];
  }
}

/** Sections and checks stand apart from what is around them. */
function linesOf(blocks: ReportBlocks): Line[] {
  const standsApart = (block: ReportBlock | undefined): boolean => ['section', 'checks'].includes(block?.type ?? '');
  return present(blocks).flatMap((block, index, all) => {
    const spaced = index > 0 && (standsApart(block) || standsApart(all[index - 1]));
    return spaced ? [BLANK, ...blockLines(block)] : blockLines(block);
  });
}

function scoreLines({ value, tone, verdict, reason, notes }: NonNullable<Report['score']>): Line[] {
  const head: Line =
    value === null
      ? { lead: [bold(`${verdict}. `)], spans: [reason] }
      : { spans: [toned(tone, `Score ${value}`), `  ${verdict}. `, dim(reason)] };
  return [BLANK, head, ...notes.map((note) => ({ spans: [note] }))];
}

export function printReport({ title, blocks, score }: Report, stream: NodeJS.WriteStream = process.stdout): void {
  if (title) writeLine(stream, { spans: [bold(title)] });
  for (const line of [...linesOf(blocks), ...(score ? scoreLines(score) : [])]) writeLine(stream, line);
}
