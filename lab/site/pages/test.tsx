import { stringify } from 'yaml';
import { marker } from '../../cases/markers.ts';
import { labelsIn } from '../../cases/placeholders.ts';
import type { Definition } from '../../cases/schema.ts';
import { plainReason } from '../../cases/words.ts';
import { notesFor } from '../../drivers/notes.ts';
import { repeatCommand } from '../../publish/repeat.ts';
import { type Element, External, Facts, Folded, Link, Section } from '../../report/html/document.tsx';
import { StatusWord } from '../../report/html/status.tsx';
import { type Highlights, Recorded } from '../../report/html/timeline.tsx';
import { breachInWords, LEVELS, NO_BREACH, STATUS_WORDS, TRANSPORT_NAMES } from '../../report/wording.ts';
import { type Cell, cellKey } from '../../store/cells.ts';
import type { Result, Summary } from '../../store/result.ts';
import { clip, systemName, thousands } from '../../util/text.ts';
import type { SiteClient } from '../clients.ts';
import type { Site } from '../data.ts';
import { disputeOf } from '../dispute.ts';
import { Layout } from '../parts/layout.tsx';
import { FeatureLink, moment, ResultList } from '../parts/results.tsx';
import { LevelTag, Notes } from '../parts/status.tsx';
import { PATHS } from '../paths.ts';
import { Settings } from './client-facts.tsx';
import { EarlierVerdicts } from './earlier-verdicts.tsx';
import { SignInSequence } from './sign-in.tsx';
import { Remarks, SchemaDifference, Screenshot, Steps, Traffic } from './test-evidence.tsx';

/** How many results of its cell a page lists on either side of its own. */
const NEIGHBOURS = 10;

const DEFINITION_CHARACTERS = 20_000;

interface Props {
  site: Site;
  client: SiteClient;
  result: Result;
}

function highlightsOf({ nonce, secret }: Result, definition: Definition | undefined): Highlights {
  const labels = secret === null ? [] : labelsIn(definition?.test);
  return { nonce, labels: new Map(labels.map((label) => [marker({ nonce, secret: secret ?? '' }, label), label])) };
}

function doubtAbout({ id, notApplicable, stale, staleReason, newer }: Summary, cell: Cell | undefined): string {
  if (notApplicable) return `The case does not apply to this client, so this result fills no cell. ${notApplicable}`;
  const doubts = [
    stale && `Stale. ${staleReason}`,
    newer && `From a newer lab: it holds ${newer.join(' and ')}.`,
    cell?.flaky
      ? 'Flaky: runs of this test disagree.'
      : cell?.id !== id && 'Another run of this test stands for its cell.',
  ];
  return doubts.filter(Boolean).join(' ');
}

/** Says so where this result is not the one that the matrix shows, or where that one is in doubt. */
function ResultNotices({ site, client, result }: Props): Element | null {
  const retraction = site.record.retractions.get(result.id);
  const cell = client.columns
    .flatMap(({ cells }) => cells.get(result.case) ?? [])
    .find((each) => cellKey(each) === cellKey(result));
  const remark = retraction
    ? `Retracted on ${retraction.at.slice(0, 10)}: ${retraction.reason}`
    : doubtAbout(site.summaryOf(result), cell);
  if (!remark) return null;
  return (
    <p class="notice">
      {remark} {cell && cell.id !== result.id && <Link to={PATHS.test(cell.id)}>See the current result</Link>}
    </p>
  );
}

function Circumstances({ result }: { result: Result }): Element {
  const { client, protocolVersion, offeredVersion, platform, model } = result;
  const offered = offeredVersion && offeredVersion !== protocolVersion ? ` (offered ${offeredVersion} first)` : '';
  return (
    <Facts
      items={[
        [
          'Client',
          <Link to={PATHS.client(client.id)}>
            {client.name} {client.version}
          </Link>,
        ],
        ['Observed protocol', `${protocolVersion ?? 'None agreed'}${offered}`],
        ['Transport', TRANSPORT_NAMES[result.transport] ?? result.transport],
        ['Setting', `${result.surface}, profile ${result.profile}`],
        ['Model', model.name ? `${model.mode} (${model.name})` : model.mode === 'live' ? 'live' : 'Not used'],
        ['System', `${systemName(platform.os)} ${platform.arch}, ${result.sealed ? 'loopback only' : 'not sealed'}`],
        ['Tested', `${moment(result.startedAt)}, ${thousands(result.durationMs)} ms`],
        [
          'Operator',
          result.operator &&
            [result.operator.name, result.operator.plan && `on the plan ${result.operator.plan}`]
              .filter(Boolean)
              .join(', '),
        ],
        ['Lab', `${result.labVersion}, judge ${result.judgeVersion}`],
      ]}
    />
  );
}

function Provenance({ site, client, result }: Props): Element {
  const definition = site.record.definitionOf(result);
  const builtIn = {
    client: result.operator ? client.scripted === true : client.driver !== undefined,
    case: site.features.get(result.case)?.builtIn === true,
  };
  const ran = site.earlierVerdictsOf(result)[0]?.caseHash ?? result.caseHash;
  const command = repeatCommand(result, builtIn);
  const dispute = disputeOf(site, result, command);
  const siblings = site.siblingsOf(result);
  const at = siblings.findIndex(({ id }) => id === result.id);
  return (
    <>
      <Section id="case" title={result.caseHash === ran ? 'The case that ran' : 'The case that judged it'}>
        <p>
          Hash <code>{result.caseHash}</code>
          {result.caseHash !== ran && (
            <>
              . It ran as <code>{ran}</code>, which does the same to a client.
            </>
          )}
        </p>
        {definition ? (
          <Folded summary="Its definition">
            <pre>{clip(stringify(definition.test, { lineWidth: 0 }), DEFINITION_CHARACTERS)}</pre>
          </Folded>
        ) : (
          <p class="notice">Its definition is missing from the results.</p>
        )}
        <Folded summary="The client's settings">
          <Settings settings={result.settings} />
        </Folded>
      </Section>
      <Section id="earlier" title="Results of this cell">
        {siblings.length === 1 ? (
          <p>This is the only one.</p>
        ) : (
          <ResultList
            site={site}
            label="Other results"
            own={result.id}
            results={siblings.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1).reverse()}
          />
        )}
      </Section>
      <Section id="repeat" title="Repeat it, or dispute it">
        <pre class="command">{command}</pre>
        {dispute.url ? (
          <p>
            Is this result wrong? <External href={dispute.url}>Open a prefilled issue</External>.
          </p>
        ) : (
          <Folded summary="Is this result wrong? Send this to whoever published it">
            <pre>{dispute.text}</pre>
          </Folded>
        )}
      </Section>
    </>
  );
}

export function TestPage({ site, client, result }: Props): Element {
  const definition = site.record.definitionOf(result);
  const highlights = highlightsOf(result, definition);
  const spec = (site.features.get(result.case) ?? definition)?.spec;
  const title = `${definition?.title ?? result.case}: ${client.name} ${result.client.version}`;
  const answer = result.modelAnswer ?? result.answer;
  return (
    <Layout site={site} title={title} description={`${STATUS_WORDS[result.status]}. ${result.reason ?? ''}`}>
      <p class="crumbs">
        <FeatureLink site={site} id={result.case} /> / <code>{result.id}</code>
      </p>
      <h1>{title}</h1>
      <ResultNotices site={site} client={client} result={result} />
      <div class="verdict">
        <StatusWord status={result.status} breach={result.breach} />
        <div>
          {result.measurement && (
            <p>
              <b>{result.measurement.text}</b>
            </p>
          )}
          <p>
            <Recorded
              text={plainReason(result.reason ?? 'The recording holds every expected step.')}
              highlights={highlights}
            />
          </p>
          {result.status === 'test-failed' && <p>A failed test says nothing about support.</p>}
          {result.declaredButFailed && (
            <p>
              The client declared <code>{result.declaredButFailed}</code>, and it did not work.
            </p>
          )}
          {result.brokenRule && (
            <p>
              {breachInWords(result)} <External href={result.brokenRule.url}>Read the spec</External>
            </p>
          )}
          {!result.breach && (result.status === 'partial' || result.status === 'unsupported') && <p>{NO_BREACH}</p>}
          {spec && !result.breach && (
            <p class="quiet">
              <LevelTag level={spec.level} /> {LEVELS[spec.level]} <External href={spec.url}>Read the spec</External>
            </p>
          )}
        </div>
      </div>
      {result.submitted && (
        <p class="note">
          <strong>Sent by {result.submitted.by}</strong> on {result.submitted.at.slice(0, 10)}.{' '}
          {site.summaryOf(result).submitted?.unchecked
            ? 'A newer lab decided it, and this one cannot check that, so it fills no cell.'
            : 'The lab judged the recording again, which finds damage but cannot rule out forgery.'}
        </p>
      )}
      {result.operator && result.status !== 'supported' && (
        <p class="note">
          <strong>A person ran this, with a real model,</strong> which may have left out what the client gave it.
        </p>
      )}
      <Remarks result={result} />
      {result.byApplication && (
        <p class="note">
          <strong>Left to the application:</strong> {result.byApplication}
        </p>
      )}
      <Notes notes={notesFor(client.notes, result.case, result.client.version)} />
      <EarlierVerdicts site={site} result={result} />
      <Circumstances result={result} />
      <Steps result={result} highlights={highlights} />
      <SchemaDifference result={result} highlights={highlights} />
      <SignInSequence result={result} />
      <Traffic result={result} highlights={highlights} />
      <Section id="answer" title="Final answer">
        {answer ? (
          <pre>
            <Recorded text={answer} highlights={highlights} />
          </pre>
        ) : (
          <p>The client printed nothing.</p>
        )}
      </Section>
      {result.screenshot && site.record.screenshots.has(result.screenshot) && <Screenshot hash={result.screenshot} />}
      <Provenance site={site} client={client} result={result} />
    </Layout>
  );
}
