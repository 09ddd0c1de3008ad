import { serverInWords } from '../audit/wording.ts';
import type { CheckGate } from '../check/baseline.ts';
import type { CheckReport } from '../check/check.ts';
import {
  adviceFor,
  cellOf,
  connectionInWords,
  noProblemInWords,
  offersInWords,
  PREDICTION,
  problemsOf,
  type ToolCell,
  tokensInWords,
} from '../check/wording.ts';
import { bold, dim, print, printTable, printWrapped, type Span } from '../report/terminal.ts';
import { clip, plural } from '../util/text.ts';

function spanOf({ words, level }: ToolCell): Span {
  if (level === 'unknown') return dim(words);
  return level === 'fine'
    ? { text: `✓ ${words}`, colour: 'green' }
    : { text: `${level === 'lost' ? '✗' : '◐'} ${words}`, colour: level === 'lost' ? 'red' : 'yellow' };
}

export function printCheck(report: CheckReport): void {
  const { server, clients, prediction, skippedTools } = report;
  print(bold(serverInWords(server)));
  if (prediction) printWrapped('', PREDICTION, (text) => ({ text, colour: 'yellow' }));
  print();
  const problems = problemsOf(report);
  print(bold(problems.length > 0 ? 'What to fix' : noProblemInWords(report)));
  for (const [index, { headline, clients: affected, case: id, findings }] of problems.entries()) {
    const [{ client, tool, message, seq }] = findings;
    printWrapped(`${String(index + 1).padStart(2)}. `, `${headline} — ${affected.join(', ')}`);
    printWrapped(
      '    ',
      `${[client, tool && clip(tool, 40)].filter(Boolean).join(', ')}: ${message}${seq === null ? '' : ` [${seq}]`}`,
      dim,
    );
    printWrapped({ text: '    Fix: ', colour: 'green' }, `${adviceFor(report, findings[0])} (${id})`);
  }
  print();
  const names = clients[0]?.tools.map(({ name }) => name) ?? [];
  if (names.length > 0) {
    printTable([
      ['tool', ...clients.map(({ id }) => id)].map(bold),
      ...names.map((name) => [clip(name, 32), ...clients.map((client) => spanOf(cellOf(report, client, name)))]),
    ]);
    print();
  }
  printTable(
    clients.map((client) => [
      `${client.name} ${client.version}`,
      offersInWords(client),
      tokensInWords(client),
      dim(connectionInWords(client)),
    ]),
  );
  if (skippedTools.length > 0)
    print(dim(`The safety rules and limits kept ${plural(skippedTools.length, 'tool')} from being called.`));
}

export function printCheckGate({ fresh, gone }: CheckGate, file: string, write: typeof print): void {
  for (const { client, tool, case: id, message } of fresh)
    write({ text: 'New: ', colour: 'red' }, `${[client, tool].filter(Boolean).join(', ')}: ${message} (${id})`);
  for (const { client, tool, case: id } of gone)
    write({ text: 'No longer found: ', colour: 'yellow' }, `${[client, tool].filter(Boolean).join(', ')} (${id})`);
  write(
    fresh.length + gone.length > 0
      ? `This differs from ${file}. --update-baseline accepts it.`
      : `This matches ${file}.`,
  );
}
