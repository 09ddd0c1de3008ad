// The commands that append what has been learnt about stored results.

import { type ChangedHash, changedHashes, equate } from '../../publish/equate.ts';
import { retract, retractAll } from '../../publish/retract.ts';
import { bold, dim, print, printTable, type Span, warn } from '../../report/terminal.ts';
import { groupBy } from '../../util/collections.ts';
import { UsageError } from '../../util/errors.ts';
import { plural, thousands } from '../../util/text.ts';
import { type RejudgeReport, rejudge } from '../../verdicts/rejudge.ts';
import { answer, type CommonFlags, storeOptions } from '../answer.ts';
import { EXIT } from '../exit.ts';
import { limitHeapGrowth } from '../heap.ts';
import { statusSpan } from '../status.ts';

const EXPORT_NEXT = '"mcp-lab export" brings compat.json up to date.';

/** Past this many, changes of status are counted and not named. */
const NAMED = 50;

function printRejudged({ judged, corrected, confirmed, skipped }: RejudgeReport, check: boolean): void {
  const moved = corrected.filter(
    (each) => each.before !== each.after || each.breachBefore !== each.breachAfter || each.notApplicable,
  );
  const rows = moved.slice(0, NAMED).map((each): Span[] => {
    const now = each.notApplicable ? 'does not apply' : statusSpan({ status: each.after, breach: each.breachAfter });
    const was = statusSpan({ status: each.before, breach: each.breachBefore });
    return [each.id, `${each.client}@${each.version}`, each.case, each.transport, was, now];
  });
  if (rows.length > 0) printTable([['result', 'client', 'case', 'transport', 'was', 'is'].map(bold), ...rows]);
  if (moved.length > NAMED) print(dim(`And ${thousands(moved.length - NAMED)} more. --json lists them all.`));
  for (const [cause, alike] of groupBy(skipped, (each) => each.cause))
    warn(`${plural(alike.length, 'result')}, such as ${alike[0].id}, cannot be judged here: ${cause}.`);

  const changes = [
    corrected.length > 0 && `${thousands(corrected.length)} ${check ? 'to correct' : 'corrected'}`,
    corrected.length > moved.length && `of which ${thousands(corrected.length - moved.length)} with the same status`,
    confirmed > 0 && `${thousands(confirmed)} the same by the new rules`,
  ].filter(Boolean);
  const next = check ? '"mcp-lab rejudge" appends these.' : EXPORT_NEXT;
  const outcome = changes.length > 0 ? `${changes.join(', ')}. ${next}` : 'nothing differs.';
  print(`Judged ${plural(judged, 'recording')}: ${outcome}`);
}

export function rejudgeCommand({ check = false, ...flags }: CommonFlags & { check?: boolean }): void {
  limitHeapGrowth();
  const report = rejudge({ ...storeOptions(flags), dryRun: check });
  answer(flags, report, () => printRejudged(report, check));
  if (check && report.corrected.length + report.confirmed > 0) process.exitCode = EXIT.gate;
}

interface RetractFlags extends CommonFlags {
  reason: string;
  client?: string[];
  case?: string[];
}

export function retractCommand(id: string | undefined, flags: RetractFlags): void {
  const { reason, client: clients, case: cases, results } = flags;
  if (id !== undefined && (clients || cases))
    throw new UsageError("Give a result's id, or --client and --case, but not both.");
  const options = { results, onWarning: warn };
  const retractions =
    id === undefined ? retractAll({ clients, cases }, reason, options) : [retract(id, reason, options)];
  const which = id === undefined ? plural(retractions.length, 'result') : retractions[0]?.retracts;
  answer(flags, retractions, () => print(`Retracted ${which}. ${EXPORT_NEXT}`));
}

function printChangedHashes(changes: ChangedHash[]): void {
  if (changes.length === 0) {
    print('No cell is stale.');
    return;
  }
  const some = (names: string[], noun: string): string =>
    names.length === 1 ? `${names[0]}` : plural(names.length, noun);
  const rows = changes.map(({ from, to, part, cells, clients, cases }) => {
    return [
      from.slice(0, 12),
      to.slice(0, 12),
      part,
      thousands(cells),
      `${some(clients, 'client')}, ${some(cases, 'case')}`,
    ];
  });
  printTable([['from', 'to', 'what changed', 'stale cells', 'of'].map(bold), ...rows]);
  print(dim('Where a change cannot alter a recording: mcp-lab equate FROM TO --reason TEXT'));
}

export function equateCommand(
  from: string | undefined,
  to: string | undefined,
  flags: CommonFlags & { reason?: string },
): void {
  const options = storeOptions(flags);
  if (from === undefined) {
    answer(flags, changedHashes(options), printChangedHashes);
    return;
  }
  if (to === undefined) throw new UsageError('Give two hashes. "mcp-lab equate" lists those that make cells stale.');
  const equivalence = equate(from, to, flags.reason ?? '', options);
  const pair = `${equivalence.from.slice(0, 12)} and ${equivalence.to.slice(0, 12)}`;
  answer(flags, equivalence, () => print(`${pair} now count as the same. ${EXPORT_NEXT}`));
}
