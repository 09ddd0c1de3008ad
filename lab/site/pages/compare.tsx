import type { Child } from 'hono/jsx';
import { TRANSPORTS, type Transport } from '../../../fixture-server/protocol/revisions.ts';
import { type Element, Link, Section } from '../../report/html/document.tsx';
import { StatusWord } from '../../report/html/status.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { measuredInWords, STATUS_WORDS } from '../../report/wording.ts';
import type { Cell } from '../../store/cells.ts';
import { limitOf } from '../../store/limit.ts';
import { groupBy } from '../../util/collections.ts';
import { plural } from '../../util/text.ts';
import { firstShown, type SiteClient } from '../clients.ts';
import type { Site } from '../data.ts';
import { type Feature, groupTitle, plainTransport } from '../features.ts';
import { Layout } from '../parts/layout.tsx';
import { ClientPicker } from '../parts/picker.tsx';
import { PATHS } from '../paths.ts';
import { blockerOf, boundOf, effectiveCell } from '../safety.ts';

const DESCRIPTION = 'Pick the clients that you must support, and see what is safe on all of them.';

const BLOCKER_ORDER = ['unsupported', 'partial', 'supported', 'test-failed', 'untested'];

interface Answer {
  client: SiteClient;
  cell: Cell | undefined;
  chosen: boolean;
}

/** One feature on one transport. */
interface Line {
  feature: Feature;
  /** Named where the feature was tested on several, or not on its plain one. */
  transport: Transport | undefined;
  answers: Answer[];
  blockers: Answer[];
  safe: boolean;
}

function rowsOf(feature: Feature, clients: SiteClient[], chosen: SiteClient[]): Line[] {
  const tested = TRANSPORTS.filter((transport) =>
    clients.some((client) => effectiveCell(client, feature.id, transport)),
  );
  return (tested.length > 0 ? tested : [plainTransport(feature)]).map((transport) => {
    const answers = clients.map((client) => ({
      client,
      cell: effectiveCell(client, feature.id, transport),
      chosen: chosen.includes(client),
    }));
    const blockers = answers.filter(({ cell }) => blockerOf(cell));
    return {
      feature,
      transport: tested.length > 1 || transport !== plainTransport(feature) ? transport : undefined,
      answers,
      blockers,
      safe: !blockers.some((each) => each.chosen),
    };
  });
}

function Name({ row: { feature, transport } }: { row: Line }): Element {
  return (
    <>
      <Link to={PATHS.feature(feature.id)}>{feature.title}</Link>
      {transport && <span class="quiet"> on {transport}</span>}
    </>
  );
}

function Pill({
  answer: { client, cell, chosen },
  children,
  ...data
}: {
  answer: Answer;
  children?: Child;
  [name: string]: unknown;
}): Element {
  return (
    <li data-client={client.id} hidden={!chosen} class={cell ? undefined : 'none'} {...data}>
      {cell ? <Link to={PATHS.test(cell.id)}>{children}</Link> : children}
    </li>
  );
}

function LimitRow({ row }: { row: Line }): Element {
  const answers = row.answers
    .map((answer) => ({ answer, ...boundOf(answer.cell) }))
    .sort((a, b) => (a.limit?.value ?? Number.MAX_SAFE_INTEGER) - (b.limit?.value ?? Number.MAX_SAFE_INTEGER))
    .map(({ answer, limit, doubt }) => ({
      answer,
      doubt,
      value: limit && answer.cell && measuredInWords(answer.cell),
    }));
  const chosen = answers.filter(({ answer }) => answer.chosen);
  const tightest = (
    <>
      <b data-tightest>{chosen[0]?.value ?? 'Unknown'}</b>{' '}
      <em class="flag" data-doubt hidden={!chosen[0]?.value || !chosen.some(({ doubt }) => doubt)}>
        may be tighter
      </em>
    </>
  );
  const each = (
    <ul class="pills">
      {answers.map(({ answer, value, doubt }) => (
        <Pill answer={answer} data-value={value} data-unsure={doubt}>
          {answer.client.name}: <b>{[value?.replace(/ [a-z]+$/, ''), doubt].filter(Boolean).join(', ')}</b>
        </Pill>
      ))}
    </ul>
  );
  return <Row data-limit={row.feature.id} cells={[<Name row={row} />, tightest, each]} />;
}

/** A line for each thing that stands in the way, with its clients. What is known comes first. */
function Blockers({ row: { blockers } }: { row: Line }): Element {
  const rank = ({ cell }: Answer): number => (cell?.unsafe ? -1 : BLOCKER_ORDER.indexOf(cell?.status ?? 'untested'));
  const kinds = groupBy(
    blockers.toSorted((a, b) => rank(a) - rank(b)),
    ({ cell }) => `${blockerOf(cell)} ${Boolean(cell?.breach)}`,
  );
  return (
    <>
      {[...kinds.values()].map((answers) => {
        const blocker = blockerOf(answers[0].cell);
        const status = answers[0].cell?.status ?? 'untested';
        return (
          <div class="blockers">
            {blocker === STATUS_WORDS[status] ? (
              <StatusWord status={status} breach={answers[0].cell?.breach} />
            ) : (
              <em class="flag">{blocker}</em>
            )}
            <ul>
              {answers.map((answer) => (
                <Pill answer={answer}>{answer.client.name}</Pill>
              ))}
            </ul>
          </div>
        );
      })}
    </>
  );
}

function blockerIds({ blockers }: Line): string {
  return blockers.map(({ client }) => client.id).join(' ');
}

export function ComparePage({ site }: { site: Site }): Element {
  const clients = [...site.clients.values()];
  const chosen = firstShown(clients);
  const groups = site.groups.map(({ title, features }) => ({
    title,
    rows: features.flatMap((each) => rowsOf(each, clients, chosen)),
  }));
  const rows = groups.flatMap((group) => group.rows);
  const safe = rows.filter((row) => row.safe).length;
  return (
    <Layout site={site} title="Compare" description={DESCRIPTION} scripted>
      <h1>Compare</h1>
      <p class="lead">
        {DESCRIPTION} It uses the latest tested release of each, with its default settings. An untested, stale, flaky or
        caveated cell is never safe. Where no transport is named, the test ran on stdio, or on the one that the feature
        is for.
      </p>
      <noscript>
        <p class="notice">Without JavaScript, this compares {chosen.map(({ name }) => name).join(', ')}.</p>
      </noscript>
      <form class="card" data-filters="compare" aria-label="Clients to compare" autocomplete="off" hidden>
        <ClientPicker clients={clients} chosen={chosen} />
      </form>
      <p class="notice" data-when-unknown hidden />
      <Section
        id="safe"
        title={
          <>
            Safe on <span data-say="clients">{plural(chosen.length, 'client')}</span>{' '}
            <span class="count" data-say="safe">
              {safe}
            </span>
          </>
        }
      >
        <div class="columns">
          {groups.map((group) => (
            <div data-safe-group hidden={!group.rows.some((row) => row.safe)}>
              <h3>{group.title}</h3>
              <ul class="ticks">
                {group.rows.map((row) => (
                  <li data-safe="true" data-blockers={blockerIds(row)} hidden={!row.safe}>
                    <Name row={row} />
                  </li>
                ))}
              </ul>
            </div>
          ))}
        </div>
      </Section>
      <Section id="limits" title="The tightest limits">
        <Table label="Limits" headings={['Limit', 'Tightest', 'Each client']}>
          {rows
            .filter(({ answers }) => answers.some(({ cell }) => limitOf(cell?.measurement)))
            .map((row) => (
              <LimitRow row={row} />
            ))}
        </Table>
      </Section>
      <Section
        id="unsafe"
        title={
          <>
            Not safe, or not known to be{' '}
            <span class="count" data-say="unsafe">
              {rows.length - safe}
            </span>
          </>
        }
      >
        <Table label="Features that are not safe" headings={['Feature', 'What stands in the way']}>
          {rows.map((row) => (
            <Row
              data-safe="false"
              data-blockers={blockerIds(row)}
              hidden={row.safe}
              cells={[
                <>
                  <Name row={row} />
                  <span class="under">{groupTitle(row.feature.group)}</span>
                </>,
                <Blockers row={row} />,
              ]}
            />
          ))}
        </Table>
      </Section>
    </Layout>
  );
}
