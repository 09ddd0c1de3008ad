import { junitXml, type TestCase } from '../report/junit.ts';
import type { CheckGate } from './baseline.ts';
import type { CheckReport } from './check.ts';
import { adviceFor } from './wording.ts';

/** A test for each client's connection, and for each of its tools. With a gate, only what fails the gate is a failure. */
export function checkJunit({ clients, findings, cases }: CheckReport, gate?: CheckGate): string {
  const tests = clients.flatMap(({ id, version, tools, inconclusive }) =>
    [{ name: null, status: undefined }, ...tools].map(({ name, status }): TestCase => {
      const own = findings.filter(({ client, tool }) => client === id && tool === name);
      const gone = (gate?.gone ?? []).filter(
        ({ client, tool }) =>
          client === id && (tool === name || (name === null && !tools.some((each) => each.name === tool))),
      );
      const lines = [
        ...own.map((each) => `${each.message} (${each.case}) ${adviceFor({ cases }, each)}`),
        ...gone.map((each) => `The baseline's ${each.case} is no longer found.`),
      ];
      const fails = gone.length > 0 || own.some((each) => !gate || gate.fresh.includes(each));
      const unsure = name === null && inconclusive !== null;
      const outcome = fails
        ? 'failure'
        : unsure
          ? 'error'
          : own.length > 0 || status === 'unknown' || status === 'unlisted'
            ? 'skipped'
            : undefined;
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
  return junitXml(tests);
}
