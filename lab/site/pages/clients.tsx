import { type Element, Link, Section } from '../../report/html/document.tsx';
import { StatusWord } from '../../report/html/status.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { groupBy, unique } from '../../util/collections.ts';
import { countsOf } from '../badge.ts';
import { KINDS, type SiteClient } from '../clients.ts';
import type { Site } from '../data.ts';
import { Layout } from '../parts/layout.tsx';
import { PATHS } from '../paths.ts';
import { plainCalls } from './client-facts.tsx';

const DESCRIPTION =
  'The latest tested release of each client. The counts are no ranking: the spec allows most of what a client may lack.';

function ClientRow({ site, client }: { site: Site; client: SiteClient }): Element {
  const [column] = client.columns;
  const { supported, judged } = countsOf(column);
  const protocols = unique(plainCalls(column).flatMap(({ protocolVersion }) => protocolVersion ?? []));
  const name = <Link to={PATHS.client(client.id)}>{client.name}</Link>;
  const script = client.scripted ? <Link to={PATHS.operatorScript(client.id)}>The script</Link> : '';
  const facts =
    column.version === undefined
      ? [<StatusWord status="untested" />, script, '', '']
      : [column.version, column.date, protocols.sort().reverse().join(', '), `${supported} of ${judged}`];
  return <Row cells={[name, ...facts, site.features.size - judged]} />;
}

export function ClientsPage({ site }: { site: Site }): Element {
  const generic = site.scripts.find(({ script }) => script.kind === 'generic');
  return (
    <Layout site={site} title="Clients" description={DESCRIPTION}>
      <h1>Clients</h1>
      <p class="lead">{DESCRIPTION}</p>
      {[...groupBy(site.clients.values(), ({ kind }) => kind)].map(([kind, clients]) => (
        <Section id={kind} title={KINDS[kind]}>
          {kind === 'desktop' && (
            <p>
              These have no headless mode, so a person follows a script while the lab records. There is also{' '}
              <Link to={PATHS.operatorScript(generic?.id ?? '')}>a script for any other client</Link>.
            </p>
          )}
          <Table label={KINDS[kind]} headings={['Client', 'Version', 'Tested', 'Protocol', 'Supported', 'No verdict']}>
            {clients.map((client) => (
              <ClientRow site={site} client={client} />
            ))}
          </Table>
        </Section>
      ))}
    </Layout>
  );
}
