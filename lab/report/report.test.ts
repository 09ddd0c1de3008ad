import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { renderHtml } from './html/report.tsx';
import { renderMarkdown } from './markdown.ts';
import { printReport } from './print-report.ts';
import { code, paragraph, type Report, section, strong } from './report.ts';

function printed(report: Report, columns?: number) {
  let text = '';
  printReport(report, { columns, write: (more: string) => (text += more) } as unknown as NodeJS.WriteStream);
  return text.trimEnd().split('\n');
}

/** The column at which the terminal shows the mark in each line. */
const columnsOf = (lines: string[], mark: string) => lines.map((line) => stringWidth(line.split(mark)[0] ?? ''));

const NAMES = ['plain', '天气预报', '👩‍💻 code', 'cafe\u0301'];

test('a table lines up with CJK text, emoji and combining marks', () => {
  const rows = NAMES.map((name) => [name, '|']);
  const lines = printed({ blocks: [{ type: 'table', label: '', headings: ['tool', '|'], rows }] });
  expect(lines).toEqual(['tool      |', 'plain     |', '天气预报  |', '👩‍💻 code   |', 'cafe\u0301      |']);
});

test('checks and facts line up too', () => {
  const outcome = { text: 'Pass', tone: 'good' } as const;
  const checks = NAMES.map((title) => ({ id: title, title, outcome, points: '5/5', summary: '|', groups: [] }));
  expect(columnsOf(printed({ blocks: [{ type: 'checks', checks }] }), '|')).toEqual([20, 20, 20, 20]);
  const facts = printed({ blocks: [{ type: 'facts', items: NAMES.map((name) => [name, '|']) }] });
  expect(columnsOf(facts, '|')).toEqual([10, 10, 10, 10]);
});

test.each(['天气预报'.repeat(30), 'word 🌧️ '.repeat(30)])(
  'a paragraph wraps within the terminal, under its lead',
  (text) => {
    const lines = printed({ blocks: [{ type: 'facts', items: [['名前', text]] }] }, 50);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThan(50);
    expect(lines.slice(1).filter((line) => !/^ {6}\S/.test(line))).toEqual([]);
    expect(lines.join('').replaceAll(' ', '')).toBe(`名前${text.replaceAll(' ', '')}`);
  },
);

test('an address is never broken', () => {
  const address = `https://spec.example/${'a'.repeat(80)}`;
  expect(printed({ blocks: [paragraph(`See ${address}`)] }, 50)).toEqual(['See', address]);
});

test('hostile text stays text in every kind of block and in every format', () => {
  const evil = '\x1b[2J<img src=x> `|[a](https://evil.example) @someone \u202e\n# Title';
  const text = [evil, strong(evil), code(evil), { text: evil, href: 'javascript:alert(1)' }];
  const findings = [{ message: evil, subject: evil, client: evil, seq: 1, excerpt: evil }];
  const groups = [
    { findings, fix: text },
    { headline: text, findings, fix: text },
  ];
  const outcome = { text: evil, tone: 'bad' } as const;
  const report: Report = {
    title: evil,
    score: { value: 1, tone: 'bad', verdict: evil, reason: evil, notes: [evil] },
    blocks: [
      section('a', text, paragraph(...text), { type: 'facts', items: [[evil, text]] }),
      { type: 'folded', summary: '<img src=x>\n# Title', blocks: [{ type: 'list', items: [{ text, notes: [evil] }] }] },
      { type: 'table', label: 'Table', headings: [text], rows: [[text]] },
      { type: 'checks', checks: [{ id: 'b', title: evil, outcome, points: text, summary: evil, groups }] },
    ],
  };
  const terminal = printed(report, 80).join('\n');
  const page = renderHtml(report, '2026-01-01').split('<main>')[1] ?? '';
  const markdown = renderMarkdown(report);
  for (const output of [terminal, page, markdown]) {
    expect(output).toContain('u001b');
    expect(['\x1b', '\u202e', 'javascript:'].filter((each) => output.includes(each))).toEqual([]);
  }
  expect(page).not.toContain('<img');
  expect(markdown).not.toMatch(/[^\\]<img|[^\\]\]\(https:\/\/evil|@someone|^# Title/m);
});
