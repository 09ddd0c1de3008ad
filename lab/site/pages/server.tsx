// One benchmark of one server, and the audit that was made with it.

import { presentAudit } from '../../audit/present.ts';
import type { AuditReport } from '../../audit/report.ts';
import { AUTH_WORDS, type BenchResult } from '../../bench/record.ts';
import { type Element, External, Facts, Link, Section } from '../../report/html/document.tsx';
import { ReportBody } from '../../report/html/report.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { Timeline } from '../../report/html/timeline.tsx';
import { present } from '../../report/report.ts';
import { milliseconds } from '../../util/text.ts';
import type { Site } from '../data.ts';
import { BenchWord, ConnectionWord, machineInWords } from '../parts/bench.tsx';
import { Layout } from '../parts/layout.tsx';
import { PATHS } from '../paths.ts';

interface Props {
  site: Site;
  result: BenchResult;
}

const time = (ms: number | null): string => (ms === null ? '' : milliseconds(ms));
const titleOf = ({ name, server_version }: BenchResult): string => [name, server_version].filter(Boolean).join(' ');
const dateOf = ({ date }: BenchResult): string => date.slice(0, 16).replace('T', ' ');

function History({ site, result }: Props): Element {
  return (
    <Table label="Every result" headings={['When (UTC)', 'Version', 'Connection', 'Passed', 'p50', 'Audit']}>
      {(site.benches.get(result.server) ?? []).toReversed().map((each) => (
        <Row
          cells={[
            each === result ? dateOf(each) : <Link to={PATHS.bench(each)}>{dateOf(each)}</Link>,
            each.server_version,
            <ConnectionWord result={each} />,
            each.suite && `${each.overall.passed} of ${each.overall.total_tests}`,
            time(each.overall.p50_latency_ms),
            each.audit?.score,
          ]}
        />
      ))}
    </Table>
  );
}

export function BenchPage({ site, result }: Props): Element {
  const { tests, traffic, audit, homepage, rejected, connect_reason, cleanup } = result;
  const proofOf = (seq: number): { text: string; met: boolean }[] =>
    tests
      .filter((test) => test.seq === seq)
      .map(({ name, status }) => ({ text: `${name}: ${status}`, met: status === 'passed' }));
  return (
    <Layout site={site} title={titleOf(result)} description={`A benchmark of the MCP server ${result.name}.`}>
      <p class="crumbs">
        <Link to={PATHS.servers}>Servers</Link>
      </p>
      <h1>{titleOf(result)}</h1>
      <p>
        <ConnectionWord result={result} /> {rejected ?? connect_reason} {result.about}
      </p>
      <Facts
        items={[
          [
            'Package',
            result.package && (homepage ? <External href={homepage}>{result.package}</External> : result.package),
          ],
          ['Access', AUTH_WORDS[result.auth_class]],
          ['From spawn to tool list', time(result.connect_ms)],
          ['Tools', result.tool_count],
          ['Protocol', result.protocol_version],
          ['Audit', audit && <Link to={PATHS.benchAudit(result)}>{audit.score ?? 'Not scored'}</Link>],
          [
            'Ended by',
            cleanup &&
              `${cleanup.ended_by}${cleanup.survivors > 0 ? `; ${cleanup.survivors} detached, and ended too` : ''}`,
          ],
          ['Network', result.sealed ? 'Loopback only' : 'Open'],
          ['Machine', machineInWords(result)],
        ]}
      />
      {tests.length > 0 && (
        <Section id="tasks" title="Tasks">
          <Table label="The tasks" headings={['Task', 'Status', 'Median', 'Each start', 'Tool']}>
            {tests.map(({ name, status, latency_ms, runs, tool, reason, seq }) => (
              <Row
                cells={[
                  name,
                  <>
                    <BenchWord status={status} />
                    {reason && <span class="under">{reason}</span>}
                  </>,
                  time(latency_ms),
                  runs.map((run) => (run.status === 'passed' ? time(run.latency_ms) : run.status)).join(', '),
                  seq === null ? tool : <a href={`#m${seq}`}>{tool}</a>,
                ]}
              />
            ))}
          </Table>
        </Section>
      )}
      <Section id="history" title="History">
        <History site={site} result={result} />
      </Section>
      {traffic.length > 0 && (
        <Section id="recording" title="The recording of one start">
          <Timeline traffic={traffic} proofOf={proofOf} />
        </Section>
      )}
    </Layout>
  );
}

export function BenchAuditPage({ site, result, audit }: Props & { audit: AuditReport }): Element {
  const title = `Audit of ${titleOf(result)}`;
  const report = presentAudit(audit);
  // The facts tell how the benchmark started the server, which is no use to a reader of the site.
  const blocks = present(report.blocks).filter(({ type }) => type !== 'facts');
  return (
    <Layout site={site} title={title} description={`An audit of the MCP server ${result.name}.`}>
      <p class="crumbs">
        <Link to={PATHS.servers}>Servers</Link> / <Link to={PATHS.bench(result)}>{result.name}</Link>
      </p>
      <ReportBody report={{ ...report, title, blocks }} />
    </Layout>
  );
}
