import type { TestCase } from '../report/report.ts';
import type { CheckGate } from './baseline.ts';
import type { CheckReport } from './check.ts';
import { adviceFor } from './wording.ts';

/** A test for each client's connection, and for each of its tools. With a gate, only what fails the gate is a failure. */
export function testCasesOf({ clients, findings, cases }: CheckReport, gate?: CheckGate): TestCase[] {
  return clients.flatMap(({ id, version, tools, inconclusive }) =>
    [{ name: null, status: undefined }, ...tools].map(({ name, status }): TestCase => {
      const isServer = name === null;
      const own = findings.filter(({ client, tool }) => client === id && tool === name);
      // An entry for a tool that the server no longer has falls to the server's own test.
      const gone = (gate?.gone ?? []).filter(
        ({ client, tool }) =>
          client === id && (tool === name || (isServer && !tools.some((each) => each.name === tool))),
      );
      const lines = [
        ...own.map((each) => `${each.message} (${each.case}) ${adviceFor({ cases }, each)}`),
        ...gone.map((each) => `The baseline's ${each.case} is no longer found.`),
      ];
      let outcome: TestCase['outcome'];
      if (gone.length > 0 || own.some((each) => !gate || gate.fresh.includes(each))) outcome = 'failure';
      else if (isServer && inconclusive !== null) outcome = 'error';
      else if (own.length > 0 || status === 'unknown' || status === 'unlisted') outcome = 'skipped';
      return {
        suite: `${id}@${version}`,
        name: name ?? '(the server)',
        seconds: 0,
        outcome,
        message: lines[0] ?? inconclusive ?? 'Not seen.',
        body: lines.join('\n'),
      };
    }),
  );
}
