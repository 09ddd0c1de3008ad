// What the recordings of one version say of a client, besides its verdicts.
import type { Child } from 'hono/jsx';
import { declares } from '../../../fixture-server/context/capabilities.ts';
import { TRANSPORTS } from '../../../fixture-server/protocol/revisions.ts';
import { defaults } from '../../drivers/load.ts';
import { LINT_RULES } from '../../judge/lint/index.ts';
import { type Element, Facts, Folded, Link, Prose, Section } from '../../report/html/document.tsx';
import { StatusWord } from '../../report/html/status.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { TRANSPORT_NAMES } from '../../report/wording.ts';
import type { Cell } from '../../store/cells.ts';
import type { Result } from '../../store/result.ts';
import { groupBy, unique } from '../../util/collections.ts';
import { plural } from '../../util/text.ts';
import type { Column } from '../columns.ts';
import type { Site } from '../data.ts';
import { FeatureLink } from '../parts/results.tsx';
import { Chip } from '../parts/status.tsx';
import { PATHS } from '../paths.ts';

/** The cells of the plain tool call, in which the fixture takes whatever version the client prefers. */
export function plainCalls({ cells }: Column): Cell[] {
  return cells.get(defaults().baseline) ?? [];
}

function Protocol({ cell }: { cell: Cell | undefined }): Element {
  if (!cell) return <StatusWord status="untested" />;
  const { id, protocolVersion, offeredVersion } = cell;
  return (
    <>
      <Link to={PATHS.test(id)}>{protocolVersion ?? 'none agreed'}</Link>
      {offeredVersion && offeredVersion !== protocolVersion && (
        <span class="under">offered {offeredVersion} first</span>
      )}
    </>
  );
}

function declaration(result: Result | undefined, capability: string): Child {
  if (!result?.capabilities) return 'Not seen';
  if (result.declaredButFailed) return <b>Yes, but it did not work</b>;
  return declares(result.capabilities, capability) ? 'Yes' : 'No';
}

export function Versions({ columns }: { columns: Column[] }): Element {
  return (
    <Section id="versions" title="Versions and protocols">
      <p>
        The protocol version is the one in use in the recording of a plain tool call, where the server offers all of
        them.
      </p>
      <Table
        label="Tested versions"
        headings={['Version', 'Tested', 'Features', ...TRANSPORTS.map((each) => TRANSPORT_NAMES[each])]}
      >
        {columns.map((column) => (
          <Row
            cells={[
              <>
                {column.version}
                {column.setting && <span class="under">{column.setting}</span>}
              </>,
              column.date,
              column.cells.size,
              ...TRANSPORTS.map((transport) => (
                <Protocol cell={plainCalls(column).find((each) => each.transport === transport)} />
              )),
            ]}
          />
        ))}
      </Table>
    </Section>
  );
}

export function Capabilities({ site, column, results }: { site: Site; column: Column; results: Result[] }): Element {
  const promised = [...site.features.values()].flatMap(({ id, case: current }) =>
    current?.test.capability ? [[current.test.capability, id] as const] : [],
  );
  const plain = results.find(({ id }) => id === plainCalls(column)[0]?.id);
  const forms = unique(results.flatMap(({ capabilities }) => (capabilities ? JSON.stringify(capabilities) : [])));
  return (
    <Section id="capabilities" title="Declared and observed">
      <Table label="Capabilities" headings={['Feature and capability', 'Declared', 'Observed']}>
        {promised.sort().map(([capability, id]) => {
          const cell = column.cells.get(id)?.[0];
          return (
            <Row
              cells={[
                <>
                  <FeatureLink site={site} id={id} />
                  <code class="under">{capability.replace('extensions.', '')}</code>
                </>,
                declaration(results.find((each) => each.id === cell?.id) ?? plain, capability),
                cell ? <Chip result={cell} /> : <StatusWord status="untested" />,
              ]}
            />
          );
        })}
      </Table>
      <Folded summary="All that it declared">
        <pre>{forms.join('\n\n') || 'Nothing was recorded.'}</pre>
      </Folded>
    </Section>
  );
}

export function WireLint({ results }: { results: Result[] }): Element {
  const findings = results.flatMap(({ id, lint = [] }) => lint.map((finding) => ({ id, ...finding })));
  const summaries = new Map(Object.entries(LINT_RULES).map(([name, { summary }]) => [name, summary]));
  return (
    <Section id="lint" title="Wire lint">
      <p>
        {findings.length === 0
          ? `No breach of the protocol was found in ${plural(results.length, 'recording')}.`
          : 'Breaches of the protocol. They do not change a status.'}
      </p>
      {findings.length > 0 && (
        <Table label="Wire-lint findings" headings={['Rule', 'Recordings', 'Example']}>
          {[...groupBy(findings, ({ rule }) => rule)].map(([rule, own]) => (
            <Row
              cells={[
                <>
                  <code>{rule}</code>
                  <span class="under">
                    <Prose text={summaries.get(rule) ?? ''} />
                  </span>
                </>,
                `${unique(own.map(({ id }) => id)).length} of ${results.length}`,
                <Link to={`${PATHS.test(own[0].id)}#m${own[0].seq}`}>{own[0].detail}</Link>,
              ]}
            />
          ))}
        </Table>
      )}
    </Section>
  );
}

export function Settings({ settings }: { settings: Record<string, string> }): Element {
  const entries = Object.entries(settings);
  return entries.length > 0 ? (
    <div class="settings">
      <Facts items={entries} />
    </div>
  ) : (
    <p>No setting was recorded as changed.</p>
  );
}
