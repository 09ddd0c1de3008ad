import { printJson, printTable } from '../../report/terminal.ts';
import { diagnose } from '../diagnose.ts';
import { EXIT } from '../exit.ts';

const SIGNS = {
  ok: { text: '✓ ok', colour: 'green' },
  absent: { text: '· absent', colour: 'yellow' },
  broken: { text: '✗ broken', colour: 'red' },
} as const;

export function doctorCommand({ results, json }: { results?: string; json?: boolean }): void {
  const found = diagnose(results);
  if (json) found.forEach(printJson);
  else printTable(found.map(({ state, name, detail }) => [SIGNS[state], name, detail]));
  if (found.some(({ state }) => state === 'broken')) process.exitCode = EXIT.failed;
}
