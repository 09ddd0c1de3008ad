import { plainReason } from '../../cases/words.ts';
import { notesFor } from '../../drivers/notes.ts';
import { type Element, External, Link, Section } from '../../report/html/document.tsx';
import { StatusWord } from '../../report/html/status.tsx';
import { breachInWords, LEVELS, outcomeInWords, TRANSPORT_NAMES } from '../../report/wording.ts';
import type { Cell } from '../../store/cells.ts';
import { groupBy, unique } from '../../util/collections.ts';
import { whoNeedsAdvice } from '../advice.ts';
import { KINDS, type SiteClient, whyUntested } from '../clients.ts';
import type { Column } from '../columns.ts';
import type { Site } from '../data.ts';
import { type Feature, groupTitle } from '../features.ts';
import { Layout } from '../parts/layout.tsx';
import { Chip, LevelTag, Notes } from '../parts/status.tsx';
import { PATHS } from '../paths.ts';

interface Props {
  site: Site;
  feature: Feature;
}

/** Versions that follow each other with the same answer. `cells` are those of the newest. */
interface Stretch {
  setting: string;
  versions: string[];
  cells: Cell[];
}

function answerOf(cells: Cell[]): string {
  return JSON.stringify(
    cells.map((cell) => [
      cell.transport,
      outcomeInWords(cell),
      cell.breach,
      cell.flaky,
      cell.stale,
      cell.caveats?.length,
      cell.byApplication,
    ]),
  );
}

function stretchesOf(columns: Column[], id: string): Stretch[] {
  const stretches: Stretch[] = [];
  for (const { setting, version = '', cells: all } of columns) {
    const [cells, last] = [all.get(id), stretches.at(-1)];
    if (cells && last?.setting === setting && answerOf(last.cells) === answerOf(cells)) last.versions.push(version);
    else if (cells) stretches.push({ setting, versions: [version], cells });
  }
  return stretches;
}

function remarksOf(cells: Cell[]): string[] {
  const remarks = cells.flatMap(({ measurement, reason, caveats = [], byApplication, breach, brokenRule }) => [
    measurement?.text ?? (reason && plainReason(reason)),
    breachInWords({ breach, brokenRule }),
    ...caveats.map(({ detail }) => `Caveat: ${detail}`),
    byApplication,
  ]);
  return unique(remarks.filter((each) => typeof each === 'string'));
}

function Answers({ feature, client }: { feature: Feature; client: SiteClient }): Element {
  const [column] = client.columns;
  return (
    <li id={client.id}>
      <h3>
        <Link to={PATHS.client(client.id)}>{client.name}</Link>
      </h3>
      <div>
        {!column.cells.has(feature.id) && (
          <div class="answer">
            <span class="chips">
              <StatusWord status="untested" />
            </span>
            <p>
              <b>{column.version ?? 'No results'}</b>{' '}
              <span class="quiet">· {whyUntested(client, column, feature) ?? 'There is no current result.'}</span>
            </p>
          </div>
        )}
        {stretchesOf(client.columns, feature.id).map(({ setting, versions, cells }) => (
          <div class="answer">
            <span class="chips">
              {cells.map((cell) => (
                <Chip result={cell} label={cell.transport} />
              ))}
            </span>
            <p>
              <b>{versions.join(', ')}</b>
              {setting && `, ${setting}`} <span class="quiet">· tested {cells[0]?.startedAt.slice(0, 10)}</span>
              {remarksOf(cells).map((remark) => (
                <span class="under">{remark}</span>
              ))}
            </p>
          </div>
        ))}
        <Notes
          notes={notesFor(client.notes, feature.id, undefined)}
          before={({ from, to }) => `${from ? `, from ${from}` : ''}${to ? `, up to ${to}` : ''}`}
        />
      </div>
    </li>
  );
}

function scopeOf({ case: current }: Feature): string {
  const { revisions, transports, needs, requires } = current?.test ?? {};
  const parts = [
    revisions && `protocol ${revisions.join(', ')}`,
    transports?.map((each) => TRANSPORT_NAMES[each]).join(' and '),
    needs && 'clients with a model',
    requires && `clients that support ${requires}`,
  ].filter(Boolean);
  return parts.length > 0 ? ` It applies to ${parts.join('; ')}.` : '';
}

function Rules({ feature }: Pick<Props, 'feature'>): Element | null {
  const rules = feature.case?.test.rules?.filter(({ says }) => says) ?? [];
  if (rules.length === 0) return null;
  return (
    <Section id="rules" title="What the spec demands">
      <ul>
        {rules.map(({ level, says, url, revisions }) => (
          <li>
            <LevelTag level={level} /> <q>{says}</q>{' '}
            <External href={url}>{revisions?.join(', ') ?? 'Every revision'}</External>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function FeaturePage({ site, feature }: Props): Element {
  const { id, title, why, advice, spec, group } = feature;
  return (
    <Layout site={site} title={title} description={why}>
      <p class="crumbs">
        <Link to={`${PATHS.matrix}?group=${group}`}>{groupTitle(group)}</Link> / <code>{id}</code>
      </p>
      <h1>{title}</h1>
      <p class="lead">
        <LevelTag level={spec.level} /> {LEVELS[spec.level]}
        {scopeOf(feature)} <External href={spec.url}>Read the spec</External>
      </p>
      <div class="cards">
        <section class="card">
          <h2>Why it matters</h2>
          <p>{why.replace(LEVELS[spec.level], '').trim() || why}</p>
        </section>
        <section class="card">
          <h2>Advice for servers</h2>
          <p>{advice}</p>
          <p class="quiet">{whoNeedsAdvice([...site.clients.values()], id)}</p>
        </section>
      </div>
      <Rules feature={feature} />
      {[...groupBy(site.clients.values(), ({ kind }) => kind)].map(([kind, clients]) => (
        <Section id={`kind:${kind}`} title={KINDS[kind]}>
          <ul class="answers">
            {clients.map((client) => (
              <Answers feature={feature} client={client} />
            ))}
          </ul>
        </Section>
      ))}
    </Layout>
  );
}
