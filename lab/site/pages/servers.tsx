import { coverageInWords } from '../../audit/wording.ts';
import { AUTH_WORDS, type BenchResult } from '../../bench/record.ts';
import { SUITE_NAMES, type SuiteName, TASKS } from '../../bench/suites/names.ts';
import { type Element, Link, Section } from '../../report/html/document.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { groupBy, unique } from '../../util/collections.ts';
import { compareText, milliseconds, plural } from '../../util/text.ts';
import type { Site } from '../data.ts';
import { BenchWord, ConnectionWord, machineInWords } from '../parts/bench.tsx';
import { Layout } from '../parts/layout.tsx';
import { PATHS } from '../paths.ts';

const DESCRIPTION =
  'Each server is installed afresh and given five real tasks, whose effects the lab checks for itself. These are raw numbers, and no ranking.';

function Card({ result }: { result: BenchResult }): Element {
  const { name, server_version, suite, overall, audit, connect_ms, tool_count, rejected } = result;
  return (
    <article class="card server-card">
      <h3>
        <Link to={PATHS.bench(result)}>{name}</Link> <span class="quiet">{server_version}</span>
      </h3>
      <p>
        <ConnectionWord result={result} /> <span class="tag">{AUTH_WORDS[result.auth_class]}</span>
      </p>
      <p>
        {connect_ms === null
          ? (rejected ?? result.connect_reason)
          : `${plural(tool_count, 'tool')}, listed in ${milliseconds(connect_ms)}.`}
        {suite && connect_ms !== null && ` Passed ${overall.passed} of ${overall.total_tests} ${suite} tasks.`}
      </p>
      {result.about && <p class="quiet">{result.about}</p>}
      <p>
        {audit ? (
          <Link to={PATHS.benchAudit(result)}>Audit: {audit.score ?? 'not scored'}</Link>
        ) : (
          <span class="quiet">Not audited</span>
        )}
        {audit && <span class="under">{coverageInWords(audit.coverage)}</span>}
      </p>
    </article>
  );
}

type Test = BenchResult['tests'][number];

/** The median as a bar, and the spread as a line through it. Only a task that passed has a time worth showing. */
function Bar({ test, longest }: { test: Test | undefined; longest: number }): Element {
  if (test?.status !== 'passed' || test.latency_ms === null) return <BenchWord status={test?.status ?? 'skipped'} />;
  const at = (ms: number | null): string => `${(((ms ?? 0) / longest) * 100).toFixed(1)}%`;
  return (
    <span class="bar">
      {milliseconds(test.latency_ms)}
      <svg width="100%" height="12" aria-hidden="true">
        <rect width={at(test.latency_ms)} height="12" rx="2" />
        {test.runs.length > 1 && <line x1={at(test.spread.min_ms)} x2={at(test.spread.max_ms)} y1="6" y2="6" />}
      </svg>
    </span>
  );
}

function Chart({ suite, results }: { suite: SuiteName; results: BenchResult[] }): Element {
  const testOf = ({ tests }: BenchResult, task: string): Test | undefined => tests.find(({ name }) => name === task);
  const passed = results.flatMap(({ tests }) => tests.filter(({ status }) => status === 'passed'));
  const longest = Math.max(0.1, ...passed.map(({ spread }) => spread.max_ms ?? 0));
  return (
    <div class="chart">
      <Table
        label={`Latency in the ${suite} suite`}
        headings={['Server', ...TASKS[suite].map((task) => task.replace('_', ' '))]}
      >
        {results.map((result) => (
          <Row
            cells={[
              <Link to={PATHS.bench(result)}>{result.name}</Link>,
              ...TASKS[suite].map((task) => <Bar test={testOf(result, task)} longest={longest} />),
            ]}
          />
        ))}
      </Table>
    </div>
  );
}

export function ServersPage({ site }: { site: Site }): Element {
  const latest = [...site.benches.values()]
    .map((all) => all.at(-1) as BenchResult)
    .sort((a, b) => compareText(a.name, b.name));
  return (
    <Layout site={site} title="Servers" description={DESCRIPTION}>
      <h1>Servers</h1>
      <p class="lead">
        {DESCRIPTION} <Link to={PATHS.benchData}>All results, as JSON</Link>.
      </p>
      {latest.length === 0 && (
        <p class="notice">
          No server has been measured. <code>mcp-lab bench SERVER</code> does it.
        </p>
      )}
      {[...SUITE_NAMES, null].map((suite) => {
        const results = latest.filter((each) => each.suite === suite);
        const ready = results.filter(({ connect_status }) => connect_status === 'ready');
        return results.length === 0 ? null : (
          <Section id={suite ?? 'others'} title={suite ? `The ${suite} suite` : 'Connection only'}>
            {/* Times from two machines are never on one scale. */}
            {suite &&
              [...groupBy(ready, machineInWords)].map(([machine, alike]) => (
                <>
                  <Chart suite={suite} results={alike} />
                  <p class="quiet">
                    {alike.some(({ repeat }) => repeat > 1) &&
                      `Medians of ${unique(alike.map(({ repeat }) => repeat)).join(' or ')} starts, with a line from the quickest to the slowest. `}
                    {suite === 'browser' && 'Navigating includes starting the browser. '}On {machine}.
                  </p>
                </>
              ))}
            <div class="cards server-cards">
              {results.map((result) => (
                <Card result={result} />
              ))}
            </div>
          </Section>
        );
      })}
    </Layout>
  );
}
