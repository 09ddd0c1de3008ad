import type { Case } from '../../cases/schema.ts';
import type { ScriptedClient } from '../../drivers/scripts.ts';
import { type Block, scriptOutline } from '../../manual/outline.ts';
import { type Element, External, Link } from '../../report/html/document.tsx';
import type { Site } from '../data.ts';
import { Layout } from '../parts/layout.tsx';
import { PATHS } from '../paths.ts';

function Written({ block }: { block: Block }): Element {
  if ('heading' in block) return block.level === 2 ? <h2>{block.heading}</h2> : <h3>{block.heading}</h3>;
  if ('text' in block) return <p>{block.text}</p>;
  if ('code' in block) return <pre>{block.code}</pre>;
  if ('steps' in block)
    return (
      <ol>
        {block.steps.map(({ text, copy = [] }) => (
          <li>
            {text}
            {copy.map(({ label, value }) => [<span class="under">{label}</span>, <pre>{value}</pre>])}
          </li>
        ))}
      </ol>
    );
  const items = 'items' in block ? block.items : block.links.map((link) => <External href={link}>{link}</External>);
  return (
    <ul>
      {items.map((item) => (
        <li>{item}</li>
      ))}
    </ul>
  );
}

export function ScriptPage({ site, client, cases }: { site: Site; client: ScriptedClient; cases: Case[] }): Element {
  const { name, connect } = client.script;
  return (
    <Layout site={site} title={`Testing ${name}`} description={`How a person tests ${name} with the lab.`}>
      <p class="crumbs">
        <Link to={`${PATHS.clients}#desktop`}>Clients</Link> / <code>{client.id}</code>
      </p>
      <h1>Testing {name}</h1>
      {scriptOutline(client, connect.stdio ? 'stdio' : 'http', cases).map((block) => (
        <Written block={block} />
      ))}
    </Layout>
  );
}
