// A report as HTML.
import type { Child } from 'hono/jsx';
import { groupBy, unique } from '../../util/collections.ts';
import {
  byMessage,
  checksAsSections,
  type Finding,
  type FindingGroup,
  type Phrase,
  phrasesOf,
  present,
  type Report,
  type ReportBlock,
  type ReportBlocks,
  type RichText,
  type Tone,
} from '../report.ts';
import { type Element, External, Facts, Folded, Section } from './document.tsx';
import { standalonePage } from './standalone.tsx';
import { Row, Table } from './table.tsx';
import { Timeline } from './timeline.tsx';

const STATUS_CLASSES: Record<Tone, string> = {
  good: 'supported',
  warning: 'partial advisory',
  bad: 'unsupported missed',
  error: 'test-failed',
  unknown: 'untested',
  skipped: 'untested',
};

/** What goes before an event's number in its id. */
const anchorOf = (client: string | undefined): string => (client ? `${client}-m` : 'm');

function styled({ text, style, tone = 'unknown' }: Phrase): Child {
  if (style === 'status') return <span class={`status ${STATUS_CLASSES[tone]}`}>{text}</span>;
  if (style === 'strong') return <b>{text}</b>;
  if (style === 'code') return <code>{text}</code>;
  return style ? <span class={style}>{text}</span> : text;
}

function inline(text: RichText): Child {
  // An empty cell or fact stays empty, so that the page can leave it out.
  if (typeof text === 'string') return text;
  return phrasesOf(text).map((phrase) => {
    if (phrase.href?.startsWith('#')) return <a href={phrase.href}>{styled(phrase)}</a>;
    return phrase.href ? <External href={phrase.href}>{styled(phrase)}</External> : styled(phrase);
  });
}

function Evidence({ finding: { client, subject, seq, result } }: { finding: Finding }): Element {
  const where = [client && `${client} `, subject !== undefined && <code>{subject}</code>];
  if (seq === null)
    return (
      <span class="quiet">
        {where} (result {result})
      </span>
    );
  return (
    <a href={`#${anchorOf(client)}${seq}`}>
      {where} [{seq}]
    </a>
  );
}

function FindingBox({ group: { headline, findings, fix } }: { group: FindingGroup }): Element {
  const list = (
    <ul>
      {byMessage(findings).map((alike) => (
        <li>
          {alike[0].message}{' '}
          <span class="subjects">
            {alike.map((finding) => (
              <Evidence finding={finding} />
            ))}
          </span>
          {alike.length === 1 && alike[0].excerpt && (
            <Folded summary="The definition">
              <pre>{alike[0].excerpt}</pre>
            </Folded>
          )}
        </li>
      ))}
    </ul>
  );
  return (
    <div class="finding">
      {headline ? (
        <details>
          <summary>{inline(headline)}</summary>
          {list}
        </details>
      ) : (
        list
      )}
      <p>
        <b>Fix</b> {inline(fix)}
      </p>
    </div>
  );
}

function blockHtml(block: ReportBlock, nested: boolean): Child {
  switch (block.type) {
    case 'section':
      if (nested) return [<h3 id={block.id}>{inline(block.title)}</h3>, blocksHtml(block.blocks, true)];
      return (
        <Section id={block.id} title={inline(block.title)}>
          {blocksHtml(block.blocks, true)}
        </Section>
      );
    case 'folded':
      return <Folded summary={block.summary}>{blocksHtml(block.blocks, nested)}</Folded>;
    case 'paragraph':
      return <p class={block.look}>{inline(block.text)}</p>;
    case 'facts':
      return <Facts items={block.items.map(([name, value]) => [name, inline(value)])} />;
    case 'list': {
      const items = block.items.map(({ text, notes = [] }) => (
        <li>{inline([...phrasesOf(text), ...notes.map((note): Phrase => ({ text: note, style: 'under' }))])}</li>
      ));
      return <ul>{items}</ul>;
    }
    case 'code':
      return <pre>{block.text}</pre>;
    case 'table': {
      const headings = block.headings.map((heading) => phrasesOf(heading).reduce((all, { text }) => all + text, ''));
      return (
        <div class={block.layout === 'grid' ? 'by-clients' : undefined}>
          <Table label={block.label} headings={headings}>
            {block.rows.map((row) => (
              <Row cells={row.map(inline)} />
            ))}
          </Table>
        </div>
      );
    }
    case 'checks':
      return blocksHtml(checksAsSections(block.checks), nested);
    case 'findings':
      return block.groups.map((group) => <FindingBox group={group} />);
    case 'recording': {
      const citations = groupBy(block.citations, ({ seq }) => seq);
      const proofOf = (seq: number): { text: string; met: boolean }[] =>
        unique(citations.get(seq)?.map(({ by }) => by) ?? []).map((text) => ({ text, met: false }));
      return <Timeline traffic={block.traffic} proofOf={proofOf} anchor={anchorOf(block.client)} whole />;
    }
  }
}

function blocksHtml(blocks: ReportBlocks, nested: boolean): Child {
  return present(blocks).map((block) => blockHtml(block, nested));
}

/** For a page that has a frame of its own. */
export function ReportBody({ report: { title, score, blocks, appendix = [] } }: { report: Report }): Element {
  return (
    <>
      <h1>{title}</h1>
      {score && (
        <div class="score">
          <b class={score.tone}>{score.value ?? '–'}</b>
          <p>
            <strong>{score.verdict}.</strong> {score.reason}
            {score.notes.map((note) => (
              <span class="under">{note}</span>
            ))}
          </p>
        </div>
      )}
      {blocksHtml([...blocks, ...appendix], false)}
    </>
  );
}

/** A report as one self-contained page. */
export function renderHtml(report: Report, date: string): string {
  return standalonePage(report.title ?? '', date, <ReportBody report={report} />);
}
