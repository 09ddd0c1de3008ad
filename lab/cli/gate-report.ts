import { isLabsOwn } from '../judge/verdict.ts';
import { bold, dim, type Span } from '../report/terminal.ts';
import { KINDS } from '../runner/gate/gate.ts';
import type { GatedReport } from '../runner/gate/gated-run.ts';
import { clientOf, explanation, headline, howToAccept, movement } from '../runner/gate/wording.ts';
import { groupBy } from '../util/collections.ts';
import { clip, plural } from '../util/text.ts';

/** Past this many, cells that do not fail the gate are counted and not named. */
const NAMED = 10;

interface Printing {
  /** The baseline. */
  file: string;
  /** Whether an update was asked for. */
  updating: boolean;
  /** The command that prints a result. */
  show: (id: string) => string;
  say: (...spans: Span[]) => void;
}

/** What differs from the baseline, and then whether the gate passed. */
export function printGate({ gate, updated, cases }: GatedReport, { file, updating, show, say }: Printing): void {
  const changes = groupBy(gate.cells, ({ kind }) => kind ?? 'same');
  changes.delete('same');
  for (const [kind, cells] of changes) {
    const { words, fails } = KINDS[kind];
    const failing = fails && !updated;
    say({ text: `${words} (${cells.length})`, colour: failing ? 'red' : 'bold' });
    for (const cell of fails ? cells : cells.slice(0, NAMED)) {
      say(`  ${clientOf(cell)} `, bold(cell.case), ` ${cell.transport}: ${movement(cell)}`);
      const about = cases.get(cell.case);
      const spec = about && `${about.title} (${about.spec.level}): ${about.spec.url}`;
      const details = [clip(explanation(cell), 300), spec, cell.result && show(cell.result.id)];
      for (const line of failing && cell.result?.status !== 'supported' ? details : [])
        if (line) say('    ', dim(line));
    }
    if (!fails && cells.length > NAMED) say(`  and ${cells.length - NAMED} more`);
    say();
  }
  for (const problem of gate.problems) say({ text: problem, colour: 'red' });
  if (updated) {
    const excused = gate.cells.filter(({ result, kind }) =>
      result ? result.status === 'test-failed' && !isLabsOwn(result.cause) : kind === 'unjudged',
    ).length;
    say(
      `Wrote ${file}.`,
      excused > 0 ? ` It excuses ${plural(excused, 'failed test')}: mend each, or give a reason.` : '',
    );
  } else if (updating) {
    say({ text: `Did not write ${file}.`, colour: 'red' });
  } else {
    const advice = howToAccept(gate);
    say({ text: `${headline(gate)}.`, colour: gate.passed ? 'green' : 'red' }, advice ? ` ${advice}` : '');
  }
}
