import { type Element, External, Facts, Link, Section, useHref } from '../../report/html/document.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { groupBy, unique } from '../../util/collections.ts';
import { plural } from '../../util/text.ts';
import { KINDS, type SiteClient } from '../clients.ts';
import type { Site } from '../data.ts';
import { ChangeList } from '../parts/changes.tsx';
import { Grid } from '../parts/grid.tsx';
import { Layout } from '../parts/layout.tsx';
import { moment } from '../parts/results.tsx';
import { Notes } from '../parts/status.tsx';
import { PATHS } from '../paths.ts';
import { Capabilities, plainCalls, Settings, Versions, WireLint } from './client-facts.tsx';

/** How many versions its table of features holds. Every other is in its runs, and on each feature's page. */
const VERSIONS = 8;

interface Props {
  site: Site;
  client: SiteClient;
}

function History({ site, client }: Props): Element {
  const changes = site.changes.filter(({ after }) => after.client.id === client.id);
  return (
    <Section id="history" title="History">
      {changes.length > 0 ? (
        <ChangeList site={site} label="Changes between versions" changes={changes} />
      ) : (
        <p>No change between two versions has been seen.</p>
      )}
      <Table label="Runs" headings={['Run', 'Versions', 'Results']}>
        {[...groupBy(client.results, ({ run }) => run)].reverse().map(([run, results]) => (
          <Row
            cells={[
              <Link to={PATHS.run(client.id, run)}>{moment(results[0].startedAt)}</Link>,
              unique(results.map((each) => each.version)).join(', '),
              results.length,
            ]}
          />
        ))}
      </Table>
    </Section>
  );
}

function Findings({ site, client }: Props): Element {
  const [column] = client.columns;
  const results = [...column.cells.values()].flat().map((cell) => site.whole(cell));
  const latest = results.reduce((a, b) => (a.startedAt > b.startedAt ? a : b));
  const profiles = Object.entries(client.driver?.profiles ?? {});
  const columns = client.columns
    .filter(({ age }) => age < VERSIONS)
    .map((each) => ({ client, column: each, hidden: false }));
  return (
    <>
      <Versions columns={client.columns} />
      <Capabilities site={site} column={column} results={results} />
      <WireLint results={results} />
      <Section id="settings" title="Settings">
        <p>
          What differed from the defaults of {client.name} {column.version}.
        </p>
        <Settings settings={latest.settings} />
        {profiles.length > 0 && (
          <>
            <h3>Other profiles</h3>
            <Settings settings={Object.fromEntries(profiles.map(([name, { about }]) => [name, about]))} />
          </>
        )}
      </Section>
      <Section id="features" title="Features">
        <Grid site={site} columns={columns} label={`Features of ${client.name}`} />
      </Section>
    </>
  );
}

export function ClientPage({ site, client }: Props): Element {
  const {
    id,
    name,
    kind,
    homepage,
    driver,
    notes,
    results,
    columns: [column],
  } = client;
  const told = plainCalls(column)[0]?.clientInfo;
  const elsewhere = driver?.notOffered ?? [];
  return (
    <Layout
      site={site}
      title={name}
      description={`Which MCP features ${name} supports, with the recordings that show it.`}
    >
      <p class="crumbs">
        <Link to={`${PATHS.clients}#${kind}`}>{KINDS[kind]}</Link> / <code>{id}</code>
      </p>
      <h1>{name}</h1>
      <p>
        <img src={useHref(PATHS.badge(id))} alt={`The badge of ${name}`} height={20} />
      </p>
      <Facts
        items={[
          ['Latest tested', column.version ? `${column.version}, on ${column.date}` : 'Not tested'],
          [
            'Newest known',
            column.newestRelease && driver?.newest && (
              <>
                <External href={driver.newest.source}>{column.newestRelease}</External>. These results are of an old
                release.
              </>
            ),
          ],
          ['Home', homepage && <External href={homepage}>{homepage.replace(/^https?:\/\//, '')}</External>],
          [
            'Its clientInfo',
            told && (
              <code>
                {told.name} {told.version}
              </code>
            ),
          ],
          ['Tested by a person', client.scripted && <Link to={PATHS.operatorScript(id)}>The script</Link>],
          ['Results', results.length > 0 && <a href="#history">{plural(results.length, 'result')}</a>],
        ]}
      />
      <Notes notes={notes} before={({ cases }) => ` on ${cases.join(', ')}`} />
      {column.version !== undefined && <Findings site={site} client={client} />}
      {elsewhere.length > 0 && (
        <Section id="untested" title="Left untested">
          <Table label="Cases that are not run" headings={['Cases', 'Why']}>
            {elsewhere.map(({ cases, reason, source }) => (
              <Row
                cells={[
                  <code>{cases.join(', ')}</code>,
                  <>
                    {reason} <External href={source}>Source</External>
                  </>,
                ]}
              />
            ))}
          </Table>
        </Section>
      )}
      {results.length > 0 && <History site={site} client={client} />}
    </Layout>
  );
}
