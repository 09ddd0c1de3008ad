import type { Child } from 'hono/jsx';
import { type Element, External, Head, Link, useHref, usePath } from '../../report/html/document.tsx';
import { SITE_NAME } from '../../report/wording.ts';
import { LAB_VERSION } from '../../system/paths.ts';
import { plural } from '../../util/text.ts';
import type { Site } from '../data.ts';
import { PATHS } from '../paths.ts';

const POLICY = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; base-uri 'none'";

const SECTIONS = [
  ['Matrix', PATHS.matrix],
  ['Compare', PATHS.compare],
  ['Clients', PATHS.clients],
  ['Servers', PATHS.servers],
  ['Changes', PATHS.changes],
  ['Method', PATHS.method],
  ['Downloads', PATHS.downloads],
] as const;

interface Props {
  site: Site;
  title: string;
  description: string;
  /** For a page of filters and a table of clients. */
  wide?: boolean;
  scripted?: boolean;
  children?: Child;
}

export function Layout({ site, title, description, wide, scripted, children }: Props): Element {
  const path = usePath();
  return (
    <html lang="en">
      <Head title={`${title} · ${SITE_NAME}`} policy={POLICY}>
        <meta name="description" content={description} />
        <link rel="stylesheet" href={useHref(PATHS.styles)} />
        <link rel="icon" href={useHref(PATHS.icon)} />
        <link rel="alternate" type="application/atom+xml" title="Regressions and fixes" href={useHref(PATHS.feed)} />
      </Head>
      <body class={wide ? 'wide' : undefined}>
        <a class="skip" href="#main">
          Skip to the content
        </a>
        <header class="top">
          <Link to={PATHS.matrix} class="brand">
            <img src={useHref(PATHS.icon)} alt="" width={22} height={22} />
            {SITE_NAME}
          </Link>
          <nav aria-label="Site">
            {SECTIONS.map(([name, to]) => (
              <Link to={to} aria-current={to === path ? 'page' : undefined}>
                {name}
              </Link>
            ))}
          </nav>
        </header>
        <main id="main">{children}</main>
        <footer class="bottom">
          {plural(site.record.ledger.entries.length, 'result')} of clients
          {site.updated && `, the latest on ${site.updated.slice(0, 10)}`}. Each is decided from a recording. Built by
          mcp-lab {LAB_VERSION}. {site.repository && <External href={site.repository}>Source</External>}
        </footer>
        {scripted && <script src={useHref(PATHS.script)} />}
      </body>
    </html>
  );
}
