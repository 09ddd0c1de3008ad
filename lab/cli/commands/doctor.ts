import { printTable, signed, toned } from '../../report/terminal.ts';
import { answer, type CommonFlags } from '../answer.ts';
import { diagnose } from '../diagnose.ts';
import { EXIT } from '../exit.ts';

const SIGNS = { ok: signed('good', 'ok'), absent: toned('warning', '· absent'), broken: signed('bad', 'broken') };

export function doctorCommand(flags: CommonFlags): void {
  const found = diagnose(flags.results);
  answer(flags, found, () => printTable(found.map(({ state, name, detail }) => [SIGNS[state], name, detail])));
  if (found.some(({ state }) => state === 'broken')) process.exitCode = EXIT.failed;
}
