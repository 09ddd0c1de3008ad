import type { Status } from '../../judge/verdict.ts';
import { type Element, Link, Section } from '../../report/html/document.tsx';
import { StatusWord } from '../../report/html/status.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { LEVELS } from '../../report/wording.ts';
import type { Site } from '../data.ts';
import { Layout } from '../parts/layout.tsx';
import { LevelTag } from '../parts/status.tsx';
import { PATHS } from '../paths.ts';

const DESCRIPTION = 'How a status is decided, and what it cannot tell you.';

const DECISIONS: [string, Status][] = [
  ['It is not whole: a size limit was passed, or the lab broke down', 'test-failed'],
  ['The client never connected, or a step that only sets the scene is missing', 'test-failed'],
  ['Every expected step, markers included', 'supported'],
  ['The client crashed or timed out, or the lab could not read what it sent its model', 'test-failed'],
  ['Some expected steps, such as a listing with no call', 'partial'],
  ['None of them, from a client that connected and finished', 'unsupported'],
];

const FLAGS = [
  ['must, should', 'The level of the rule that the client broke.'],
  ['unsafe', 'This input crashed or hung the client each time, though a plain tool call worked.'],
  [
    'caveat',
    "The stand-in model accepted something that the real provider's API refuses, such as an over-long tool name. Where the feature rests on that request, the result is at best partial.",
  ],
  [
    'flaky',
    "Runs of the same test disagree. For the lab's own clients, a test that failed or differs from the last is run once more.",
  ],
  ['stale', 'The case, the driver or the stand-in model has changed since, and the test has not been run again yet.'],
  ['by app', "The SDK leaves a part of the feature to its application, and the lab's host program did that part."],
  ['note', 'A comment or a link to an upstream bug stands beside the cell. It never changes the status.'],
];

export function MethodPage({ site }: { site: Site }): Element {
  return (
    <Layout site={site} title="Method" description={DESCRIPTION}>
      <h1>Method</h1>
      <p class="lead">{DESCRIPTION}</p>
      <Section id="test" title="One test">
        <p>
          The lab installs a client as its makers ship it, and holds both of its ends. A fixture server shows what the
          client sent to a server. A scripted stand-in for its model shows what the client passed on. One recorder
          writes down both.
        </p>
        <p class="diagram">
          <b>Stand-in model</b>
          <span>HTTP</span>
          <b class="real">Real client</b>
          <span>MCP</span>
          <b>Fixture server</b>
        </p>
        <p>
          Each test has a fresh <mark class="nonce">nonce</mark>, and a call counts only if it carries it. The server's
          replies hold <mark class="marker">markers</mark> that are made from a secret. They are in nothing that the
          client is given, so one that reaches the model can only have come through the client. For a client with no
          model, the marker has to reach its output.
        </p>
      </Section>
      <Section id="people" title="Clients that need a person">
        <p>
          A desktop or hosted client has no headless mode, so an operator follows a script and pastes its answer. The
          same judge decides, and the operator never chooses a status. A real model may leave out what it was given, so
          there “supported” is proof, and anything less is weaker. A result that someone sent names its sender, and
          never displaces one that the lab ran.
        </p>
      </Section>
      <Section id="statuses" title="How a status is decided">
        <p>
          The judge is a pure function of the case and the recording, so anyone can judge a result again. The first row
          that holds decides.
        </p>
        <Table label="The verdict" headings={['The recording shows', 'Status']}>
          {DECISIONS.map(([shows, status]) => (
            <Row cells={[shows, <StatusWord status={status} />]} />
          ))}
        </Table>
        <p>
          <StatusWord status="untested" /> is the absence of a result, and says as little about support as a failed test
          does. A cell stays empty where the case is for another transport or protocol version, or where the client has
          the feature only on a surface that was not run, such as its interactive screen. The feature's page gives the
          reason.
        </p>
      </Section>
      <Section id="levels" title="When a cell is red">
        <p>
          Only where the client broke a sentence of the spec: <StatusWord status="unsupported" breach="must" />. The
          step that it missed has to be demanded by the revision in use, and a client is never held to a newer revision
          than it offered. The result's page quotes the sentence. A feature's level is that of its strongest rule.
        </p>
        <Table label="Levels" headings={['Level', 'Meaning']}>
          {(Object.keys(LEVELS) as (keyof typeof LEVELS)[]).map((level) => (
            <Row cells={[<LevelTag level={level} />, LEVELS[level]]} />
          ))}
        </Table>
      </Section>
      <Section id="flags" title="Words on a cell">
        <Table label="Flags" headings={['Word', 'Meaning']}>
          {FLAGS.map(([flag, meaning]) => (
            <Row cells={[<em class="flag">{flag}</em>, meaning]} />
          ))}
        </Table>
        <p>
          A number is a measured limit. With ≥, all that the lab tried worked, and the real limit may be higher. “None
          of” a number means that nothing came through at that size, which does not tell the limit.
        </p>
      </Section>
      <Section id="limits" title="What the stand-in model cannot show">
        <ul>
          <li>Whether a real model would choose a tool, fill in its arguments well, or understand its result.</li>
          <li>What a provider does with a request. Only its known refusals are checked.</li>
          <li>
            What a client does when it is signed in to its vendor's service, or has features switched on from there.
          </li>
          <li>What a person sees. A headless run says nothing about the client's interactive screen.</li>
          <li>Limits in tokens, exactly: it counts four characters as one.</li>
        </ul>
        <p>
          A result is a fact about one version, system, transport and set of settings. These are never blended into one
          cell.
        </p>
      </Section>
      <Section id="mistakes" title="When the lab is wrong">
        <p>
          Results are only ever appended. When a rule was wrong, the lab judges the same recordings again and appends
          the corrected verdicts. A result's page shows the earlier ones, and a correction is never counted as a change
          in the client. When the test itself changes, its cell is marked stale until it is run again. A result that is
          wrong for another reason is retracted, with the reason. Every test's page has the command that repeats it and
          a way to dispute it, and <Link to={PATHS.downloads}>all the data</Link> is public.
        </p>
      </Section>
    </Layout>
  );
}
