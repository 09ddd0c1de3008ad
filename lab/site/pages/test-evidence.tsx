// The part of a test's page that its recording proves.
import type { Child } from 'hono/jsx';
import { CHECKS } from '../../judge/checks/index.ts';
import type { StepResult } from '../../judge/verdict.ts';
import { type Element, External, Prose, Section, useHref } from '../../report/html/document.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { type Highlights, Recorded, Timeline } from '../../report/html/timeline.tsx';
import type { Result } from '../../store/result.ts';
import { PATHS } from '../paths.ts';

interface Props {
  result: Result;
  highlights: Highlights;
}

const EVIDENCE_WORDS = {
  'model-request': 'Seen in a request to the model.',
  'final-answer': "Seen in the model's final answer.",
  'client-output': "Seen in the client's output.",
  operator: 'Seen in the answer that the operator pasted.',
} as const;

function MessageLink({ seq }: { seq: number }): Element {
  return (
    <a class="seq" href={`#m${seq}`} aria-label={`Message ${seq}`}>
      [{seq}]
    </a>
  );
}

function Step({ step, highlights }: { step: StepResult; highlights: Highlights }): Element {
  const { role, text, met, proof, evidence, detail } = step;
  const meaning = CHECKS.get(/^check (\S+)/.exec(text)?.[1] ?? '')?.summary;
  return (
    <li class={met ? 'met' : 'unmet'}>
      <span class={`status ${met ? 'supported' : 'unsupported'}`}>{met ? 'Met' : 'Not met'}</span>
      <p>
        <span class="tag">{role}</span>{' '}
        <code>
          <Recorded text={text} highlights={highlights} />
        </code>
        {meaning && (
          <span class="under">
            <Prose text={meaning} />
          </span>
        )}
        {detail && (
          <span class="detail">
            {detail[0]?.toUpperCase()}
            {detail.slice(1)}.
          </span>
        )}
        {evidence && <span class="under">{EVIDENCE_WORDS[evidence] ?? evidence}</span>}
      </p>
      <span class="seqs">
        {proof.map((seq) => (
          <MessageLink seq={seq} />
        ))}
      </span>
    </li>
  );
}

export function Steps({ result, highlights }: Props): Element {
  const markers = Object.entries(result.markers ?? {});
  const named = (arrived: boolean): string =>
    markers.flatMap(([label, each]) => (each === arrived ? label : [])).join(', ') || 'none';
  return (
    <Section id="steps" title="Steps">
      <ol class="steps">
        {result.steps.map((step) => (
          <Step step={step} highlights={highlights} />
        ))}
      </ol>
      {markers.length > 0 && (
        <p>
          Markers that arrived: <b>{named(true)}</b>. That did not: <b>{named(false)}</b>.
        </p>
      )}
    </Section>
  );
}

function Side({ title, children }: { title: string; children?: Child }): Element {
  return (
    <section class="card">
      <h3>{title}</h3>
      <pre>{children}</pre>
    </section>
  );
}

export function SchemaDifference({ result: { schema }, highlights }: Props): Element | null {
  if (!schema) return null;
  const shown = (value: unknown): Element => (
    <Recorded text={JSON.stringify(value ?? null, null, 2)} highlights={highlights} />
  );
  return (
    <Section id="schema" title="Schema">
      {schema.differences.length === 0 ? (
        <p>{schema.offered ? 'It means the same on both sides.' : 'The tool was not offered.'}</p>
      ) : (
        <Table label="Differences" headings={['At', 'Difference']}>
          {schema.differences.map(({ path, change }) => (
            <Row cells={[<code>{path}</code>, change]} />
          ))}
        </Table>
      )}
      <div class="cards">
        <Side title="As the server sent it">{shown(schema.sent)}</Side>
        <Side title="As the model saw it">{shown(schema.offered)}</Side>
      </div>
    </Section>
  );
}

export function Remarks({ result: { caveats = [], lint = [] } }: { result: Result }): Element {
  return (
    <>
      {caveats.map(({ seq, detail, source }) => (
        <p class="note caveat">
          <strong>Provider caveat:</strong> {detail} <MessageLink seq={seq} /> <External href={source}>Source</External>
        </p>
      ))}
      {lint.map(({ seq, rule, detail }) => (
        <p class="note">
          <strong>Wire lint, {rule}:</strong> {detail} <MessageLink seq={seq} />
        </p>
      ))}
    </>
  );
}

export function Traffic({ result: { traffic, steps }, highlights }: Props): Element {
  const proofOf = (seq: number): { text: string; met: boolean }[] =>
    steps.flatMap(({ proof, met }, index) =>
      proof.includes(seq) ? [{ text: `${met ? 'proves' : 'bears on'} step ${index + 1}`, met }] : [],
    );
  return (
    <Section id="traffic" title="Traffic">
      <p>
        The <mark class="nonce">nonce</mark> ties a request to this test. A <mark class="marker">marker</mark> can only
        have come from the server. Open a line for the whole message.
      </p>
      <Timeline traffic={traffic} highlights={highlights} proofOf={proofOf} />
    </Section>
  );
}

export function Screenshot({ hash }: { hash: string }): Element {
  return (
    <Section id="screenshot" title="Screenshot">
      <p>It supports the recording, and decides nothing.</p>
      <img
        class="screenshot"
        src={useHref(PATHS.screenshot(hash))}
        alt="The client at the end of the test"
        loading="lazy"
      />
    </Section>
  );
}
