import { plainReason } from '../../cases/words.ts';
import { bold, dim, print, printTable, type Span } from '../../report/terminal.ts';
import { type Comparison, type Difference, diff } from '../../runner/vendor/diff.ts';
import type { NormalisedEvent } from '../../runner/vendor/divergence.ts';
import type { Summary } from '../../store/result.ts';
import { clip, plural } from '../../util/text.ts';
import { answer, type CommonFlags, storeOptions } from '../answer.ts';
import { statusSpan } from '../status.ts';

interface Flags extends CommonFlags {
  case?: string[];
}

const CHANGES = { regression: 'worse in B', fix: 'better in B', unjudged: 'cannot be compared', none: 'the same' };

/** How much is shown of a message, and how much of that comes before the first difference. */
const SHOWN = { characters: 200, before: 60 };

function outcome({ status, breach, measurement }: Summary): Span {
  return statusSpan({ status, breach }, measurement ? ` (${measurement.text})` : '');
}

function around({ text, topic }: NormalisedEvent, other: NormalisedEvent | undefined): string {
  let same = 0;
  while (other && same < text.length && text[same] === other.text[same]) same++;
  const from = same - SHOWN.before;
  return clip(
    from > topic.length ? `${text.startsWith(topic) ? `${topic} ` : ''}…${text.slice(from)}` : text,
    SHOWN.characters,
  );
}

function printSide(side: string, event: NormalisedEvent | undefined, other: NormalisedEvent | undefined): void {
  print(`  ${side} `, event ? `[${event.seq}] ${event.who}: ${around(event, other)}` : dim('has no such message'));
}

function printDivergence({ case: id, transport, a, b, parting }: Difference): void {
  print();
  print(bold(id), ` ${transport} `, dim(`(A ${a.id}, B ${b.id})`));
  for (const [side, { reason }] of Object.entries({ A: a, B: b }))
    if (reason) print(`  ${side}: `, clip(plainReason(reason), 240));
  print(dim(parting ? '  The recordings first differ at:' : '  The recordings hold the same messages.'));
  if (!parting) return;
  printSide('A', parting.a, parting.b);
  printSide('B', parting.b, parting.a);
}

export function diffCommand(first: string, second: string, flags: Flags): void {
  const comparison = diff(first, second, { ...storeOptions(flags), cases: flags.case });
  answer(flags, comparison.differences, () => printComparison(comparison));
}

function printComparison({ a, b, differences, same, onlyA, onlyB }: Comparison): void {
  const changed = differences.filter(({ change }) => change !== 'none').length;
  print(`A is ${a}, and B is ${b}.`);
  print(
    `${plural(changed, 'cell')} changed, and ${same} did not. ${onlyA + onlyB > 0 ? `Only A has ${onlyA}, and only B ${onlyB}.` : ''}`,
  );
  if (differences.length === 0) return;
  print();
  printTable([
    ['case', 'transport', 'A', 'B', ''].map(bold),
    ...differences.map((each) => [each.case, each.transport, outcome(each.a), outcome(each.b), CHANGES[each.change]]),
  ]);
  const judgedApart = ({ a, b }: Difference): boolean => a.caseHash !== b.caseHash || a.judgeVersion !== b.judgeVersion;
  const open = differences.filter((each) => each.case === each.b.case && each.change === 'unjudged');
  if (open.some((each) => each.a.stale || each.b.stale))
    print(dim('Some are stale. "mcp-lab run --missing" replaces those.'));
  else if (open.some(judgedApart)) print(dim('Some were judged by different rules. "mcp-lab rejudge" mends that.'));
  differences.forEach(printDivergence);
}
