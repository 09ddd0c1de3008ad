import { html } from 'hono/html';
import { outcomeInWords, SITE_NAME } from '../report/wording.ts';
import { visible } from '../util/text.ts';
import { settingOf } from './columns.ts';
import type { Site } from './data.ts';
import { PATHS } from './paths.ts';
import { type Release, releasesIn, tally } from './releases.ts';

const ENTRIES = 100;

function contentOf(site: Site, { changes }: Release): string {
  const lines = changes.map(({ direction, before, after }) => {
    const where = [after.transport, settingOf(after)].filter(Boolean).join(', ');
    const was = `${outcomeInWords(before)} in ${before.client.version}`;
    return `${direction === 'fix' ? 'Fix' : 'Regression'}: ${site.titleOf(after.case)} (${where}). ${was}, now ${outcomeInWords(after)}.`;
  });
  return lines.join('\n');
}

/** An Atom feed with an entry for each release that changed. All of it is of type text, so a reader shows no markup. */
export function feed(site: Site): string {
  const base = site.baseUrl ?? '';
  const releases = releasesIn(site.changes).slice(0, ENTRIES);
  const entries = releases.map(
    (release) => html`<entry>
<id>urn:mcp-compat-lab:changes:${release.anchor}</id>
<title type="text">${release.client.name} ${release.client.version}: ${tally(release)}</title>
<updated>${release.found}</updated>
<link href="${base}${PATHS.changes}#${release.anchor}"/>
<content type="text">${contentOf(site, release)}</content>
</entry>
`,
  );
  const updated =
    releases
      .map(({ found }) => found)
      .sort()
      .at(-1) ??
    site.updated ??
    new Date(0).toISOString();
  return visible(
    `${html`<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:mcp-compat-lab:changes</id>
<title>${SITE_NAME}: regressions and fixes</title>
<author><name>${SITE_NAME}</name></author>
<updated>${updated}</updated>
<link rel="self" href="${base}${PATHS.feed}"/>
<link href="${base}${PATHS.changes}"/>
${entries}</feed>
`}`,
  );
}
