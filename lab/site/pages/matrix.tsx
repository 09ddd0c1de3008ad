import { TRANSPORTS } from '../../../fixture-server/protocol/revisions.ts';
import { type Element, Link } from '../../report/html/document.tsx';
import { STATUS_WORDS, TRANSPORT_NAMES } from '../../report/wording.ts';
import { unique } from '../../util/collections.ts';
import { plural } from '../../util/text.ts';
import { firstShown, type SiteClient } from '../clients.ts';
import type { Site } from '../data.ts';
import { Grid } from '../parts/grid.tsx';
import { Layout } from '../parts/layout.tsx';
import { ClientPicker } from '../parts/picker.tsx';
import { Legend } from '../parts/status.tsx';
import { PATHS } from '../paths.ts';

/** How many versions of a client the matrix holds, which keeps its size steady. A feature's page has all of them. */
const VERSIONS = 3;

const TITLE = 'What MCP clients really support';
const DESCRIPTION = 'Real clients, run against a recording server. Every cell links to the messages that prove it.';

function Choice({
  name,
  label,
  options,
}: {
  name: string;
  label: string;
  options: (readonly [string, string])[];
}): Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select name={name}>
        <option value="">Any</option>
        {options.map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </label>
  );
}

function Filters({ site, chosen }: { site: Site; chosen: SiteClient[] }): Element {
  const protocols = unique(site.record.cells.flatMap(({ protocolVersion }) => protocolVersion ?? []))
    .sort()
    .reverse();
  return (
    <form class="filters" data-filters="matrix" aria-label="Filters" autocomplete="off" hidden>
      <label class="field search">
        <span>Search</span>
        <input type="search" name="q" placeholder="image, $ref, pagination…" />
      </label>
      <div class="field">
        <span>Clients</span>
        <details class="menu">
          <summary data-say="clients">{plural(chosen.length, 'client')}</summary>
          <ClientPicker clients={[...site.clients.values()]} chosen={chosen} />
        </details>
      </div>
      <Choice name="group" label="Group" options={site.groups.map(({ id, title }) => [id, title])} />
      <Choice name="transport" label="Transport" options={TRANSPORTS.map((each) => [each, TRANSPORT_NAMES[each]])} />
      <Choice name="protocol" label="Protocol" options={protocols.map((each) => [each, each])} />
      <Choice name="status" label="Status" options={Object.entries(STATUS_WORDS)} />
      <div class="switches">
        <label>
          <input type="checkbox" name="versions" value="all" /> Earlier versions
        </label>
        <label>
          <input type="checkbox" name="profiles" value="all" /> Other profiles
        </label>
      </div>
      <button type="reset">Reset</button>
    </form>
  );
}

/** With `everything`, the page for those without JavaScript: no filters, and nothing hidden. */
export function MatrixPage({ site, everything = false }: { site: Site; everything?: boolean }): Element {
  const clients = [...site.clients.values()];
  const chosen = firstShown(clients);
  const columns = clients.flatMap((client) =>
    client.columns
      .filter(({ age, usual }) => age < (usual ? VERSIONS : 1))
      .map((column) => ({
        client,
        column,
        hidden: !everything && !(chosen.includes(client) && column.usual && column.age === 0),
      })),
  );
  return (
    <Layout
      site={site}
      title={everything ? 'Every client' : TITLE}
      description={DESCRIPTION}
      wide
      scripted={!everything}
    >
      <h1>{TITLE}</h1>
      <p class="lead">
        {DESCRIPTION}{' '}
        {!everything && <Link to={PATHS.everything}>All {plural(clients.length, 'client')} on one page</Link>}
      </p>
      {!everything && <Filters site={site} chosen={chosen} />}
      <p class="notice" data-when-unknown hidden />
      <div class="above">
        <output data-say="features">{plural(site.features.size, 'feature')}</output>
        <Legend />
      </div>
      <Grid site={site} columns={columns} label="Features by clients" />
      <p class="notice" data-when-empty hidden>
        No feature matches these filters.
      </p>
    </Layout>
  );
}
