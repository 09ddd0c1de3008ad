import { type Element, Link } from '../../report/html/document.tsx';
import { briefOf, type LedgerEntry } from '../../store/ledger.ts';
import type { Group } from '../../util/collections.ts';
import { groupBy } from '../../util/collections.ts';
import { compareText, plural } from '../../util/text.ts';
import type { SiteClient } from '../clients.ts';
import { settingOf } from '../columns.ts';
import type { Site } from '../data.ts';
import { Layout } from '../parts/layout.tsx';
import { moment, ResultList, remarkOn } from '../parts/results.tsx';
import { PATHS } from '../paths.ts';

/** The results that have no page of their own. Years of these rows have to fit, so they are brief. */
function Archived({ site, entries }: { site: Site; entries: LedgerEntry[] }): Element {
  return (
    <>
      {[...groupBy(entries, (entry) => site.placement.fileOf(entry))].map(([file, members]) => (
        <>
          <p>
            The recordings of these are in <Link to={file}>{file}</Link>, one result a line. In a clone,{' '}
            <code>mcp-lab show ID</code> prints one.
          </p>
          <pre>
            {members
              .map(briefOf)
              .map(
                (each) =>
                  `${[each.id, each.client.version, each.case, each.transport, settingOf(each), each.status, remarkOn(site, each)].filter(Boolean).join('  ')}\n`,
              )}
          </pre>
        </>
      ))}
    </>
  );
}

export function RunPage({
  site,
  client,
  entries,
}: {
  site: Site;
  client: SiteClient;
  entries: Group<LedgerEntry>;
}): Element {
  const byCase = entries.toSorted((a, b) => compareText(a.shape.summary.case, b.shape.summary.case));
  const hasPage = ({ id }: LedgerEntry): boolean => site.record.recent.has(id);
  const recent = byCase.filter(hasPage).map((entry) => site.record.summaryOf(entry));
  const title = `${client.name}, run on ${moment(entries[0].startedAt)}`;
  const stale = entries.some(({ shape }) => shape.summary.stale);
  const description = `${plural(entries.length, 'result')}.${stale ? ' A stale one is from a test that has changed since.' : ''}`;
  return (
    <Layout site={site} title={title} description={description}>
      <p class="crumbs">
        <Link to={`${PATHS.client(client.id)}#history`}>{client.name}</Link> / <code>{entries[0].run}</code>
      </p>
      <h1>{title}</h1>
      <p class="lead">{description}</p>
      {recent.length > 0 && <ResultList site={site} label="Results" results={recent} />}
      <Archived site={site} entries={byCase.filter((entry) => !hasPage(entry))} />
    </Layout>
  );
}
