// What a command has found, in no particular format. A command maps its data to a `Report`, and the renderers in this
// folder turn any report into terminal output, a page, Markdown or JUnit. Every text in it is plain, so they escape it.
import type { Event, Note } from '../recording/events.ts';
import { type Group, groupBy } from '../util/collections.ts';

export type Tone = 'good' | 'warning' | 'bad' | 'error' | 'unknown' | 'skipped';

export interface Phrase {
  text: string;
  /** `under` is small print on a line of its own. A `status` shows its tone by a shape as well as a colour. */
  style?: 'strong' | 'quiet' | 'code' | 'under' | 'status';
  tone?: Tone;
  /** A web address, or `#id` for a place in the report. */
  href?: string;
  /** What a terminal prints in place of `text`. */
  terminalText?: string;
}

export type RichText = string | Phrase | (string | Phrase)[];

export interface Finding {
  message: string;
  /** The tool, resource or prompt that it is about. */
  subject?: string | undefined;
  /** Whose recording shows it, where the report has several. */
  client?: string | undefined;
  /** The recorded event that shows it. Null in a prediction, which rests on a published `result`. */
  seq: number | null;
  result?: string | undefined;
  /** The definition that is at fault. */
  excerpt?: string | undefined;
}

/** Findings that one fix mends. Under a headline they are folded away, and a terminal shows only the first. */
export interface FindingGroup {
  headline?: RichText;
  findings: Finding[];
  fix: RichText;
}

export interface ReportedCheck {
  id: string;
  title: string;
  outcome: { text: string; tone: Tone };
  points: RichText;
  summary: string;
  groups: FindingGroup[];
}

interface TableBlock {
  type: 'table';
  label: string;
  headings: RichText[];
  rows: RichText[][];
  /** A `grid` has many narrow columns. `sentences` are too long for columns in a terminal. */
  layout?: 'grid' | 'sentences';
}

export type ReportBlock =
  | { type: 'section'; id: string; title: RichText; blocks: ReportBlocks }
  | { type: 'folded'; summary: string; blocks: ReportBlocks }
  | { type: 'paragraph'; text: RichText; look?: 'lead' | 'notice' | 'quiet' }
  | { type: 'facts'; items: [name: string, value: RichText][] }
  | { type: 'list'; items: { text: RichText; notes?: string[] }[] }
  | { type: 'code'; text: string; language: string }
  | { type: 'checks'; checks: ReportedCheck[] }
  | { type: 'findings'; groups: FindingGroup[] }
  | { type: 'recording'; client?: string; traffic: (Event | Note)[]; citations: { seq: number | null; by: string }[] }
  | TableBlock;

/** A block that is `false` or undefined is left out, so that it can be written as `condition && block`. */
export type ReportBlocks = (ReportBlock | false | undefined)[];

/** One line of a JUnit file. */
export interface TestCase {
  suite: string;
  name: string;
  seconds: number;
  outcome: 'failure' | 'error' | 'skipped' | undefined;
  message: string;
  body: string;
}

export interface Report {
  title?: string;
  /** A page begins with it, and a terminal ends with it. `value` is null where there is no score. */
  score?: { value: number | null; tone: Tone; verdict: string; reason: string; notes: string[] };
  blocks: ReportBlocks;
  /** What is too long for a terminal. */
  appendix?: ReportBlocks;
  tests?: TestCase[];
}

export const strong = (text: string): Phrase => ({ text, style: 'strong' });
export const quiet = (text: string): Phrase => ({ text, style: 'quiet' });
export const code = (text: string): Phrase => ({ text, style: 'code' });

/** The lab's own text, in which backticks mark code. */
export function prose(text: string): (string | Phrase)[] {
  return text
    .split('`')
    .map((piece, index) => (index % 2 === 0 ? piece : { ...code(piece), terminalText: `\`${piece}\`` }));
}

export function paragraph(...text: (string | Phrase)[]): ReportBlock {
  return { type: 'paragraph', text };
}

export function section(id: string, title: RichText, ...blocks: ReportBlocks): ReportBlock {
  return { type: 'section', id, title, blocks };
}

export function phrasesOf(text: RichText): Phrase[] {
  return [text].flat().map((each) => (typeof each === 'string' ? { text: each } : each));
}

export function present(blocks: ReportBlocks): ReportBlock[] {
  return blocks.filter((block) => block !== false && block !== undefined);
}

/** The findings that say the same of several subjects, so that it is said once. */
export function byMessage(findings: Finding[]): Group<Finding>[] {
  return [...groupBy(findings, ({ message }) => message).values()];
}

/** For a document: a table of every check, and then the findings of each. */
export function checksAsSections(checks: ReportedCheck[]): ReportBlocks {
  const status = ({ outcome }: ReportedCheck): Phrase => ({ ...outcome, style: 'status' });
  const faulty = checks.filter(({ groups }) => groups.length > 0);
  const rows = checks.map((check) => {
    const seen = faulty.includes(check) ? { text: check.summary, href: `#${check.id}` } : check.summary;
    return [check.title, status(check), check.points, seen];
  });
  const findings = faulty.map((check) =>
    section(check.id, [`${check.title} `, status(check)], { type: 'findings', groups: check.groups }),
  );
  const headings = ['Check', 'Outcome', 'Points', 'Seen'];
  return [
    section('checks', 'Checks', { type: 'table', label: 'The checks', headings, rows }),
    faulty.length > 0 && section('findings', 'What to fix', ...findings),
  ];
}
