import { type Element, Link, Section, useHref } from '../../report/html/document.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import type { Site } from '../data.ts';
import { Layout } from '../parts/layout.tsx';
import { PATHS } from '../paths.ts';

export const SCHEMAS = ['schemas/compat.schema.json', 'schemas/matrix.schema.json'];

const DESCRIPTION = 'All that the site shows, as data.';

const CONTENTS: Record<string, string> = {
  'compat.json':
    'The results with their recordings, and the cases that ran. To stay under 50 MB it may leave out or abridge some, which are whole in the archives that it lists.',
  'matrix.json':
    'The current cells, without traffic. Of a long history it keeps the recent releases, and each older cell at which an answer changed.',
  'schemas/compat.schema.json': 'The JSON Schema of compat.json.',
  'schemas/matrix.schema.json': 'The JSON Schema of matrix.json.',
  [PATHS.feed]: 'Regressions and fixes, as an Atom feed.',
};

const EXAMPLE = `import { support } from 'mcp-compat-lab/support';

const answer = support(clientInfo, 'results/image', { transport: 'stdio' });
if (answer.status === 'supported') console.log(answer.version, answer.date);`;

export function DownloadsPage({ site, data }: { site: Site; data: string[] }): Element {
  const base = site.baseUrl ?? '';
  return (
    <Layout site={site} title="Downloads" description={DESCRIPTION}>
      <h1>Downloads</h1>
      <p class="lead">{DESCRIPTION}</p>
      <Table label="Files" headings={['File', 'Holds']}>
        {[...data, ...SCHEMAS, PATHS.feed].map((path) => (
          <Row
            cells={[
              <Link to={path}>{path}</Link>,
              CONTENTS[path] ?? 'An archive of compat.json, with one record a line.',
            ]}
          />
        ))}
      </Table>
      <Section id="programs" title="For programs">
        <p>
          The package ships the matrix with a typed lookup. It takes a client's id, or the <code>clientInfo</code> that
          your server receives.
        </p>
        <pre>{EXAMPLE}</pre>
        <p>
          Several clients send a name or a version that is not their own, and the answer is then <code>unknown</code> or
          marked as not exact. The spec discourages changing a server's behaviour by <code>clientInfo</code>: prefer
          what works everywhere.
        </p>
      </Section>
      <Section id="badges" title="Badges">
        <p>A badge counts the features that a client supports, of those that have a verdict. Its colour is no grade.</p>
        <Table label="Each client's badge" headings={['Badge', 'Markdown']}>
          {[...site.clients.values()].map(({ id, name }) => (
            <Row
              cells={[
                <Link to={PATHS.badge(id)}>
                  <img src={useHref(PATHS.badge(id))} alt={`The badge of ${name}`} height={20} />
                </Link>,
                <code class="copy">{`[![MCP support](${base}${PATHS.badge(id)})](${base}${PATHS.client(id)})`}</code>,
              ]}
            />
          ))}
        </Table>
      </Section>
    </Layout>
  );
}
