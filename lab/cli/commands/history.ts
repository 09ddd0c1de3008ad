import { type HistoryEntry, history } from '../../publish/queries.ts';
import { bold, dim, note, printJson, printTable, type Span } from '../../report/terminal.ts';
import { DEFAULT_RESULTS } from '../../store/layout.ts';
import { clip } from '../../util/text.ts';
import { type CommonFlags, storeOptions } from '../answer.ts';
import { statusSpan } from '../status.ts';

function row(entry: HistoryEntry): Span[] {
  const { startedAt, id, client, transport, protocolVersion, retraction, current, model, platform } = entry;
  const earlier = entry.earlierVerdicts.map(({ status }) => status);
  const remarks = [
    retraction && `retracted: ${clip(retraction.reason.replace(/\.$/, ''), 80)}`,
    entry.submitted && `sent by ${entry.submitted.by}`,
    entry.profile !== 'default' && `profile ${entry.profile}`,
    !current && !entry.stale && 'judged by earlier rules',
    entry.correctedAt && `corrected on ${entry.correctedAt.slice(0, 10)}, was ${earlier.join(', then ')}`,
    entry.newer && 'from a newer lab',
    model.mode === 'live' && 'live model',
    entry.cause,
    entry.stale && 'stale',
    entry.notApplicable && 'does not apply',
  ];
  const reasons = [entry.staleReason, entry.notApplicable].filter(Boolean).join(' ');
  const when = startedAt.slice(0, 19).replace('T', ' ');
  return [
    when,
    id,
    client.version,
    platform.os,
    entry.case,
    transport,
    statusSpan(entry),
    protocolVersion ?? '',
    dim([remarks.filter(Boolean).join('; '), reasons].filter(Boolean).join('. ')),
  ];
}

export function historyCommand(client: string, glob: string | undefined, flags: CommonFlags): void {
  const entries = history(client, { ...storeOptions(flags), cases: glob === undefined ? [] : [glob] });
  const headings = ['when (UTC)', 'id', 'version', 'system', 'case', 'transport', 'status', 'protocol'];
  if (flags.json) entries.forEach(printJson);
  else if (entries.length > 0) printTable([headings.map(bold), ...entries.map(row)]);
  else note(`${client} has no such result in ${flags.results ?? DEFAULT_RESULTS}.`);
}
