import { Facts } from '../report/html/document.tsx';
import { standalonePage } from '../report/html/standalone.tsx';
import { AuditSections, ScoreLine } from './html.tsx';
import type { AuditReport } from './report.ts';
import { MODE_WORDS, serverInWords, TRANSPORT_NAMES } from './wording.ts';

/** An audit as one self-contained page. */
export function auditPage(report: AuditReport): string {
  const { server, mode, date, ms } = report;
  const title = `Audit of ${serverInWords(server)}`;
  return standalonePage(
    title,
    date,
    <>
      <h1>{title}</h1>
      <ScoreLine report={report} />
      <Facts
        items={[
          ['Server', <code>{server.target}</code>],
          [
            'Connection',
            server.transport && `${server.protocolVersions.join(' and ')}, on ${TRANSPORT_NAMES[server.transport]}`,
          ],
          ['May run', MODE_WORDS[mode]],
          ['Took', `${(ms / 1000).toFixed(1)} s`],
        ]}
      />
      <AuditSections report={report} />
    </>,
  );
}
