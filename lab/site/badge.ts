import { makeBadge } from 'badge-maker';
import { clip, visible } from '../util/text.ts';
import type { SiteClient } from './clients.ts';
import type { Column } from './columns.ts';

/** Of the features that have a verdict that is not stale, those that are supported in every verdict, on any transport and in any run. */
export function countsOf({ cells }: Column): { supported: number; judged: number } {
  const judged = [...cells.values()]
    .map((own) => own.filter(({ status, stale }) => status !== 'test-failed' && !stale))
    .filter(({ length }) => length > 0);
  const supported = judged.filter((own) => own.every(({ status, flaky }) => status === 'supported' && !flaky));
  return { supported: supported.length, judged: judged.length };
}

/** It has one colour whatever the count, since the spec allows most of what a client may lack. */
export function badge({ name, columns: [column] }: SiteClient): string {
  const { supported, judged } = countsOf(column);
  return makeBadge({
    label: visible(clip(`MCP: ${name} ${column.version ?? ''}`.trim(), 60)),
    message: judged > 0 ? `supports ${supported} of ${judged} tested` : 'not tested',
    color: judged > 0 ? '#2b55c4' : '#6b7280',
  });
}
