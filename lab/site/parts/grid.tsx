// Features by columns: the matrix, and a client's own part of it.
import { TRANSPORTS, type Transport } from '../../../fixture-server/protocol/revisions.ts';
import { notesFor } from '../../drivers/notes.ts';
import { type Element, Link } from '../../report/html/document.tsx';
import { STATUS_WORDS } from '../../report/wording.ts';
import { type SiteClient, whyUntested } from '../clients.ts';
import type { Column } from '../columns.ts';
import type { Site } from '../data.ts';
import { type Feature, groupTitle, plainTransport } from '../features.ts';
import { PATHS } from '../paths.ts';
import { Chip, LevelTag } from './status.tsx';

export interface Placed {
  client: SiteClient;
  column: Column;
  hidden: boolean;
}

function Heading({ client, column, hidden }: Placed): Element {
  return (
    <th
      scope="col"
      hidden={hidden}
      data-client={client.id}
      data-earlier={column.age > 0 ? 'yes' : undefined}
      data-unusual={column.usual ? undefined : 'yes'}
    >
      <Link to={PATHS.client(client.id)}>{client.name}</Link>
      <span class="version">{column.version ?? 'no results'}</span>
      {column.newestRelease && <span class="setting">old release, newest {column.newestRelease}</span>}
      {client.scripted && column.version === undefined && (
        <Link to={PATHS.operatorScript(client.id)} class="setting">
          Test it
        </Link>
      )}
      {column.setting && <span class="setting">{column.setting}</span>}
      {column.date && <time datetime={column.date}>{column.date}</time>}
    </th>
  );
}

/** The transports that have a line of their own in a row: for a case that runs on each, all on which any column was tested. */
function linesOf({ id, case: current }: Feature, columns: Placed[]): Transport[] {
  if (!current?.tags.includes('each-transport')) return [];
  return TRANSPORTS.filter((transport) =>
    columns.some(({ column }) => column.cells.get(id)?.some((cell) => cell.transport === transport)),
  );
}

interface CellProps {
  feature: Feature;
  placed: Placed;
  lines: Transport[];
}

function GridCell({ feature, placed: { client, column, hidden }, lines }: CellProps): Element {
  const cells = column.cells.get(feature.id) ?? [];
  const noted = notesFor(client.notes, feature.id, column.version).length > 0;
  const plain = plainTransport(feature);
  const transports = TRANSPORTS.filter((each) =>
    cells.some(({ transport }) => transport === each || lines.includes(each)),
  );
  const earlier =
    cells.length > 0 ? undefined : column.earlier.map((each) => each.cells.get(feature.id)?.[0]).find(Boolean);
  return (
    <td hidden={hidden}>
      {transports.map((transport) => {
        const cell = cells.find((each) => each.transport === transport);
        return cell ? (
          <Chip result={cell} noted={noted} label={(transports.length > 1 || transport !== plain) && transport} />
        ) : (
          <span class="status untested" data-status="untested" data-transport={transport}>
            {STATUS_WORDS.untested}
            <small> {transport}</small>
          </span>
        );
      })}
      <span
        class="status untested"
        data-status="untested"
        hidden={cells.length > 0}
        title={cells.length > 0 ? undefined : whyUntested(client, column, feature)}
      >
        {STATUS_WORDS.untested}
        {earlier && (
          <small>
            {' '}
            <Link to={PATHS.test(earlier.id)}>see {earlier.client.version}</Link>
          </small>
        )}
        {noted && cells.length === 0 && (
          <small>
            {' '}
            <Link to={`${PATHS.feature(feature.id)}#${client.id}`}>note</Link>
          </small>
        )}
      </span>
    </td>
  );
}

function GridRow({ feature, columns }: { feature: Feature; columns: Placed[] }): Element {
  const { id, title, why, group, spec } = feature;
  const lines = linesOf(feature, columns);
  return (
    <tr data-group={group} data-search={`${id} ${title} ${groupTitle(group)} ${why}`.toLowerCase()}>
      <th scope="row">
        <Link to={PATHS.feature(id)}>{title}</Link>
        <span class="under">
          <LevelTag level={spec.level} /> <code>{id}</code>
        </span>
      </th>
      {columns.map((placed) => (
        <GridCell feature={feature} placed={placed} lines={lines} />
      ))}
    </tr>
  );
}

export function Grid({ site, columns, label }: { site: Site; columns: Placed[]; label: string }): Element {
  const width = columns.filter(({ hidden }) => !hidden).length + 1;
  return (
    <section class="frame" aria-label={label} tabindex={0}>
      <table class="matrix">
        <thead>
          <tr>
            <th scope="col">Feature</th>
            {columns.map((placed) => (
              <Heading {...placed} />
            ))}
          </tr>
        </thead>
        {site.groups.map(({ id, title, features }) => (
          <tbody id={`group-${id}`}>
            <tr class="group">
              <th scope="rowgroup" colspan={width}>
                <span>{title}</span>
              </th>
            </tr>
            {features.map((feature) => (
              <GridRow feature={feature} columns={columns} />
            ))}
          </tbody>
        ))}
      </table>
    </section>
  );
}
