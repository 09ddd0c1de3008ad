import { createHash } from 'node:crypto';
import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import { LAB_VERSION } from '../../system/paths.ts';
import { SITE_NAME } from '../wording.ts';
import { Head, renderPage } from './document.tsx';
import { ICON, styleSheet } from './styles.ts';

/** A report as one file in the site's style. It has no script, and loads nothing. */
export function standalonePage(title: string, date: string, content: Child): string {
  const styles = styleSheet('base', 'parts', 'pages', 'timeline', 'tables', 'servers');
  const policy = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(styles).digest('base64')}'; img-src data:; base-uri 'none'`;
  const icon = `data:image/svg+xml,${encodeURIComponent(ICON)}`;
  return renderPage(
    '',
    <html lang="en">
      <Head title={title} policy={policy}>
        <link rel="icon" href={icon} />
        <style>{raw(styles)}</style>
      </Head>
      <body>
        <header class="top">
          <span class="brand">
            <img src={icon} alt="" width={22} height={22} />
            {SITE_NAME}
          </span>
        </header>
        <main>{content}</main>
        <footer class="bottom">
          Made by mcp-lab {LAB_VERSION} on {date.slice(0, 10)}. Each finding is decided from a recording; no model
          judged anything.
        </footer>
      </body>
    </html>,
  );
}
