// What the comparison may call safe.
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import { measuredInWords, STATUS_WORDS } from '../report/wording.ts';
import type { Cell } from '../store/cells.ts';
import { type Limit, limitOf, provenLimitOf } from '../store/limit.ts';
import type { SiteClient } from './clients.ts';

/** A client's cell in the column that stands for it. */
export function effectiveCell({ columns }: SiteClient, caseId: string, transport: Transport): Cell | undefined {
  return columns[0].cells.get(caseId)?.find((cell) => cell.transport === transport);
}

/** Why a cell's answer, whatever it is, cannot be relied on. */
function doubtOf(cell: Cell | undefined): string | undefined {
  if (cell?.unsafe) return 'Crashes or hangs';
  if (!cell || cell.status === 'test-failed') return STATUS_WORDS[cell?.status ?? 'untested'];
  if (cell.flaky) return 'Flaky';
  if (cell.stale) return 'Stale';
  if (cell.caveats?.length) return 'Provider caveat';
  return cell.byApplication && 'Left to the application';
}

/** Why a feature is not safe on a client; undefined where it is. */
export function blockerOf(cell: Cell | undefined): string | undefined {
  return cell?.status === 'partial' || cell?.status === 'unsupported' ? STATUS_WORDS[cell.status] : doubtOf(cell);
}

/** What a cell adds to the tightest limit. One that is in doubt can tighten it, but never vouches for "at least". */
export function boundOf(cell: Cell | undefined): { limit: Limit | undefined; doubt: string | undefined } {
  const [limit, doubt] = [provenLimitOf(cell?.measurement), doubtOf(cell)];
  if (limit) return { limit: doubt && limit.atLeast ? undefined : limit, doubt };
  return { limit, doubt: doubt ?? (cell && limitOf(cell.measurement) ? measuredInWords(cell) : 'Not measured') };
}
