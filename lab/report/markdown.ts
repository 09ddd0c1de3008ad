// A report as Markdown, in which text stays text.
import { html } from 'hono/html';
import { webUrl } from '../util/addresses.ts';
import { unique } from '../util/collections.ts';
import { visible } from '../util/text.ts';
import {
  byMessage,
  checksAsSections,
  type FindingGroup,
  type Phrase,
  phrasesOf,
  present,
  type Report,
  type ReportBlock,
  type ReportBlocks,
  type RichText,
  strong,
} from './report.ts';

/** For one line, or a cell of a table. It makes no link, image, tag or mention. */
export function escapeMarkdown(text: string): string {
  return visible(text.replace(/\s*\n\s*/g, ' '))
    .replace(/[\\`*[\]<>|~&$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+-]/gu, '\\$&')
    .replace(/(?<!\w)@(?=\w)/g, '@&#8203;');
}

export function codeBlock(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${visible(text)}\n${fence}`;
}

/** Anything but a web address stays text. */
function markdownLink(text: string, url: string): string {
  const address = webUrl(url)?.href;
  const escaped = address?.replace(/[()|\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return escaped ? `[${escapeMarkdown(text)}](${escaped})` : escapeMarkdown(text);
}

function styled({ text, style, href }: Phrase): string {
  if (href) return markdownLink(text, href);
  // Nothing can be escaped between backticks, so only harmless text is set as code.
  if (style === 'code' && /^[\w ./:=-]+$/.test(text)) return `\`${text}\``;
  const escaped = escapeMarkdown(text);
  if (style === 'under') return `<br><sub>${escaped}</sub>`;
  return style === 'strong' ? `**${escaped}**` : escaped;
}

function inline(text: RichText): string {
  return phrasesOf(text).map(styled).join('');
}

function groupMarkdown({ headline, findings, fix }: FindingGroup): string[] {
  const items = byMessage(findings).map((alike) => {
    const places = alike.map(({ client, subject }) => [client, subject].filter(Boolean).join(' '));
    const where = unique(places).filter(Boolean).join(', ');
    return `- ${escapeMarkdown(`${where && `${where}: `}${alike[0].message}`)}`;
  });
  return [inline(headline ?? ''), items.join('\n'), `**Fix:** ${inline(fix)}`];
}

/** The paragraphs of one block. `level` is that of a heading in it. */
function blockMarkdown(block: ReportBlock, level: number): string | string[] {
  switch (block.type) {
    case 'section':
      return [`${'#'.repeat(level)} ${inline(block.title)}`, ...paragraphsOf(block.blocks, level + 1)];
    case 'folded': {
      const summary = html`<details><summary>${visible(block.summary.replace(/\s+/g, ' '))}</summary>`;
      return [String(summary), ...paragraphsOf(block.blocks, level), '</details>'];
    }
    case 'paragraph':
      return `${block.look === 'notice' ? '> ' : ''}${inline(block.text)}`;
    case 'facts':
      return block.items.flatMap(([name, value]) => (value ? `- ${inline(name)}: ${inline(value)}` : [])).join('\n');
    case 'list':
      return block.items
        .flatMap(({ text, notes = [] }) => [`- ${inline(text)}`, ...notes.map((note) => `  - ${inline(note)}`)])
        .join('\n');
    case 'code':
      return codeBlock(block.text, block.language);
    case 'table': {
      const row = (cells: RichText[]): string => `| ${cells.map(inline).join(' | ')} |`;
      return [row(block.headings), `|${'---|'.repeat(block.headings.length)}`, ...block.rows.map(row)].join('\n');
    }
    case 'checks':
      return paragraphsOf(checksAsSections(block.checks), level);
    case 'findings':
      return block.groups.flatMap(groupMarkdown);
    case 'recording':
      return [];
  }
}

function paragraphsOf(blocks: ReportBlocks, level: number): string[] {
  return present(blocks).flatMap((block) => blockMarkdown(block, level));
}

/** Without the appendix, since a comment on a pull request has little room. `level` is that of the title's heading. */
export function renderMarkdown({ title, score, blocks }: Report, level = 1): string {
  const verdict = score && `${score.value === null ? '' : `Score ${score.value}: `}${score.verdict}.`;
  const paragraphs = [
    title && `${'#'.repeat(level)} ${inline(title)}`,
    verdict && inline([strong(verdict), ` ${[score.reason, ...score.notes].join(' ')}`]),
    ...paragraphsOf(blocks, level + 1),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}
