import { type Element, Link, Section } from '../../report/html/document.tsx';
import type { Site } from '../data.ts';
import { ChangeList } from '../parts/changes.tsx';
import { Layout } from '../parts/layout.tsx';
import { PATHS } from '../paths.ts';
import { releasesIn, tally } from '../releases.ts';

const DESCRIPTION = 'Regressions and fixes between the tested versions of each client.';

export function ChangesPage({ site }: { site: Site }): Element {
  const releases = releasesIn(site.changes);
  return (
    <Layout site={site} title="Changes" description={DESCRIPTION}>
      <h1>Changes</h1>
      <p class="lead">
        {DESCRIPTION} Only like is compared with like: a changed case, a failed test or a flaky cell is never called a
        regression. The change may lie in an untested release between the two. <Link to={PATHS.feed}>Atom feed</Link>
      </p>
      {releases.length === 0 && (
        <p class="note">
          No change between two versions of a client has been seen yet. It takes results for two releases of the same
          client.
        </p>
      )}
      {releases.map((release) => {
        const { anchor, client, found, changes } = release;
        return (
          <Section
            id={anchor}
            title={
              <>
                <Link to={PATHS.client(client.id)}>{client.name}</Link> {client.version}
              </>
            }
          >
            <p class="quiet">
              {tally(release)}, found on {found.slice(0, 10)}
            </p>
            <ChangeList site={site} label={`Changes in ${client.name} ${client.version}`} changes={changes} />
          </Section>
        );
      })}
    </Layout>
  );
}
