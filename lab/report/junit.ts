import { html } from 'hono/html';
import { groupBy } from '../util/collections.ts';
import { visible } from '../util/text.ts';
import type { Report, TestCase } from './report.ts';

function testCase({ suite, name, seconds, outcome, message, body }: TestCase): string {
  const head = html`    <testcase classname="${suite}" name="${name}" time="${seconds.toFixed(3)}"`;
  return `${head}${outcome ? html`>\n      <${outcome} message="${message}">${body}</${outcome}>\n    </testcase>` : '/>'}`;
}

function counts(tests: TestCase[]): string {
  const count = (wanted: TestCase['outcome']): number => tests.filter(({ outcome }) => outcome === wanted).length;
  const seconds = tests.reduce((sum, test) => sum + test.seconds, 0).toFixed(3);
  return `tests="${tests.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="${seconds}"`;
}

export function renderJunit({ tests = [] }: Report): string {
  const suites = [...groupBy(tests, ({ suite }) => suite)].map(
    ([name, own]) =>
      `${html`  <testsuite name="${name}"`} ${counts(own)}>\n${own.map(testCase).join('\n')}\n  </testsuite>\n`,
  );
  return visible(
    `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="mcp-lab" ${counts(tests)}>\n${suites.join('')}</testsuites>\n`,
  );
}
