// A cell of a gate in words, for the terminal and the reports alike.
import { plainReason } from '../../cases/words.ts';
import { plural, thousands } from '../../util/text.ts';
import { type Expectation, pathOf } from './baseline.ts';
import { type Checked, type Gate, KINDS, limitIn } from './gate.ts';
import { refusals } from './working.ts';

function outcome({ status, limit }: Pick<Expectation, 'status' | 'limit'>): string {
  return limit === undefined ? status : `${status} (${thousands(limit)})`;
}

export function clientOf(cell: Checked): string {
  return pathOf(cell)[0];
}

/** Such as "supported → partial". */
export function movement({ result, expected, kind }: Checked): string {
  const now = result ? outcome({ status: result.status, limit: limitIn(result) }) : 'no result';
  return expected && kind !== 'same' ? `${outcome(expected)} → ${now}` : now;
}

/** The step that is missing, or why there is no result. */
export function explanation({ result, absence }: Checked): string {
  if (!result) return absence ?? 'It was not run, because the plain tool call failed or the run was cut short.';
  return result.reason ? plainReason(result.reason) : (result.measurement?.text ?? '');
}

export function failsGate({ kind }: Checked): boolean {
  return kind !== undefined && KINDS[kind].fails;
}

export function headline({ cells, passed }: Gate): string {
  const all = plural(cells.length, 'cell');
  if (passed === undefined)
    return `${cells.filter(({ result }) => result?.status === 'supported').length} of ${all} supported`;
  const failing = cells.filter(failsGate).length;
  if (!passed) return failing > 0 ? `The gate failed on ${failing} of ${all}` : 'The gate failed';
  const unchecked = cells.filter(({ kind }) => kind === 'new' || kind === 'changed').length;
  const excused = cells.filter(
    ({ kind, result }) => kind === 'same' && (result?.status ?? 'test-failed') === 'test-failed',
  ).length;
  const gaps = [unchecked > 0 && `does not cover ${unchecked}`, excused > 0 && `excuses ${excused} as unjudged`].filter(
    Boolean,
  );
  return `The gate passed on ${all}${gaps.length > 0 ? `, of which the baseline ${gaps.join(' and ')}` : ''}`;
}

/** Undefined where there is nothing to accept, where a problem has its own advice, or where an update would be refused. */
export function howToAccept({ cells, problems }: Gate): string | undefined {
  const differs = cells.some(({ kind }) => kind !== undefined && kind !== 'same');
  if (!differs || problems.length > 0 || refusals(cells).length > 0) return undefined;
  return 'To accept these results, run again with --update-baseline, and commit the file.';
}
