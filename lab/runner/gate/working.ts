// A failed test may be excused only where something shows that the client works on that transport at all.

import { defaults } from '../../drivers/load.ts';
import type { Status } from '../../judge/verdict.ts';
import type { Summary } from '../../store/result.ts';
import { groupBy } from '../../util/collections.ts';
import { type BaselineKey, pathOf } from './baseline.ts';

/** One cell of a run. */
export interface RunCell extends BaselineKey {
  caseHash: string;
  /** The run's worst verdict for it, or its failed test. Undefined where it got no result. */
  result: Summary | undefined;
  /** Why it got none. */
  absence?: string | undefined;
}

/** A cell of a run, or an entry of a baseline. */
interface Finding extends BaselineKey {
  status: Status | undefined;
}

/** A client on a transport where nothing shows that it works. */
interface Unproven {
  client: string;
  transport: string;
  /** Whether the plain tool call was among its cases. */
  triedPlainCall: boolean;
}

export function isVerdict(status: Status | undefined): boolean {
  return status !== undefined && status !== 'test-failed';
}

/** The proof is a verdict on the plain tool call, or where that is not among the cases, any verdict. */
export function unproven(findings: Finding[]): Unproven[] {
  const plainCall = defaults().baseline;
  const groups = groupBy(findings, (each) => `${pathOf(each)[0]} ${each.transport}`);
  return [...groups.values()].flatMap((group) => {
    const plain = group.find((each) => each.case === plainCall);
    const works = plain ? isVerdict(plain.status) : group.some(({ status }) => isVerdict(status));
    const [client, , transport] = pathOf(group[0]);
    return works ? [] : [{ client, transport, triedPlainCall: plain !== undefined }];
  });
}

/** Why these cells of a run must not be written into a baseline, if they must not. */
export function refusals(cells: RunCell[]): string[] {
  const plainCall = defaults().baseline;
  const applying = cells.filter(({ absence }) => absence === undefined);
  return unproven(applying.map((cell) => ({ ...cell, status: cell.result?.status }))).map(
    ({ client, transport, triedPlainCall }) =>
      triedPlainCall
        ? `${plainCall} could not be judged for ${client} on ${transport}, so a baseline would excuse a client that does not work. Mend the client or how it is started, or leave that transport out.`
        : `No test of ${client} on ${transport} could be judged, so a baseline would excuse a client that may not work. To show that it does, add "--case ${plainCall} --transport ${transport}"; or leave those cases out.`,
  );
}
