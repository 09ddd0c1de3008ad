import { serverInWords } from '../audit/wording.ts';
import { type Element, External, Prose, Section } from '../report/html/document.tsx';
import { standalonePage } from '../report/html/standalone.tsx';
import { Row, Table } from '../report/html/table.tsx';
import { Timeline } from '../report/html/timeline.tsx';
import { groupBy } from '../util/collections.ts';
import { plural } from '../util/text.ts';
import type { CheckReport } from './check.ts';
import type { CheckFinding } from './finding.ts';
import type { ClientView } from './view.ts';
import {
  adviceFor,
  cellOf,
  connectionInWords,
  type FindingGroup,
  noProblemInWords,
  offersInWords,
  PREDICTION,
  problemsOf,
  type ToolCell,
  tokensInWords,
} from './wording.ts';

const LOOKS: Record<ToolCell['level'], string> = {
  fine: 'supported',
  changed: 'partial advisory',
  lost: 'unsupported missed',
  unknown: 'untested',
};

function Evidence({ finding: { client, seq, result } }: { finding: CheckFinding }): Element {
  return seq === null ? (
    <span class="quiet">
      {client} (result {result})
    </span>
  ) : (
    <a href={`#${client}-m${seq}`}>
      {client} [{seq}]
    </a>
  );
}

function ProblemBox({ problem, report }: { problem: FindingGroup; report: CheckReport }): Element {
  return (
    <div class="finding">
      <details>
        <summary>
          <b>{problem.headline}</b> <span class="quiet">in {problem.clients.join(', ')}</span>
        </summary>
        <ul>
          {[...groupBy(problem.findings, ({ tool, message }) => `${tool} ${message}`).values()].map((alike) => (
            <li>
              {alike[0].tool !== null && <code>{alike[0].tool}</code>} {alike[0].message}
              <span class="subjects">
                {alike.map((finding) => (
                  <Evidence finding={finding} />
                ))}
              </span>
            </li>
          ))}
        </ul>
      </details>
      <p>
        <b>Fix</b> <Prose text={adviceFor(report, problem.findings[0])} />{' '}
        <a href={`#${problem.case}`}>{problem.case}</a>
      </p>
    </div>
  );
}

function ClientDetails({ client, report }: { client: ClientView; report: CheckReport }): Element {
  const { id, name, version, tools, calls, traffic } = client;
  const own = report.findings.filter((each) => each.client === id);
  const proofOf = (seq: number): { text: string; met: boolean }[] =>
    [...new Set(own.filter((each) => each.seq === seq).map((each) => each.case))].map((text) => ({ text, met: false }));
  const callOf = (tool: string): string => {
    const call = calls.find((each) => each.tool === tool);
    if (!call || call.argumentsIntact === null) return call ? 'It never reached the server.' : '';
    return [
      `arguments ${call.argumentsIntact ? 'intact' : 'changed'}`,
      ...call.parts.map(
        ({ part, reached }) => `${part} ${{ whole: 'arrived', cut: 'cut', no: 'not passed on' }[reached]}`,
      ),
    ].join(', ');
  };
  return (
    <Section id={id} title={`${name} ${version}`}>
      <details class="more">
        <summary>Each tool, as its model had it</summary>
        <Table label={`The tools in ${name}`} headings={['Tool', 'Shown as', 'Schema', 'Call']}>
          {tools.map(({ name: tool, shownAs, status, differences = [] }) => (
            <Row
              cells={[
                <code>{tool}</code>,
                shownAs ? <code>{shownAs}</code> : status,
                differences.map(({ path, change }) => (
                  <div>
                    <code>{path}</code> {change}
                  </div>
                )),
                callOf(tool),
              ]}
            />
          ))}
        </Table>
      </details>
      <details class="more">
        <summary>The recording, {plural(traffic.length, 'event')}</summary>
        <Timeline traffic={traffic} proofOf={proofOf} anchor={`${id}-m`} whole />
      </details>
    </Section>
  );
}

/** A check as one self-contained page. */
export function checkPage(report: CheckReport): string {
  const { server, clients, cases, prediction, skippedTools, date } = report;
  const title = `${serverInWords(server)}, as clients show it to their models`;
  const problems = problemsOf(report);
  return standalonePage(
    title,
    date,
    <>
      <h1>{title}</h1>
      <p class="lead">
        <code>{server.target}</code>
      </p>
      {prediction && <p class="notice">{PREDICTION}</p>}
      <Section id="fix" title="What to fix">
        {problems.length === 0 && <p>{noProblemInWords(report)}</p>}
        {problems.map((problem) => (
          <ProblemBox problem={problem} report={report} />
        ))}
      </Section>
      <Section id="tools" title="Tools by clients">
        <div class="by-clients">
          <Table label="Tools by clients" headings={['Tool', ...clients.map(({ name }) => name)]}>
            {clients[0]?.tools.map(({ name }) => (
              <Row
                cells={[
                  <code>{name}</code>,
                  ...clients
                    .map((client) => cellOf(report, client, name))
                    .map(({ words, level }) => <span class={`status ${LOOKS[level]}`}>{words}</span>),
                ]}
              />
            ))}
          </Table>
        </div>
        {[...groupBy(skippedTools, ({ reason }) => reason)].map(([reason, tools]) => (
          <p class="quiet">
            Not called: <code>{tools.map(({ name }) => name).join(', ')}</code>. {reason}
          </p>
        ))}
      </Section>
      <Section id="clients" title="Clients">
        <Table label="The clients" headings={['Client', 'Connection', 'Reach the model', 'Context']}>
          {clients.map((client) => (
            <Row
              cells={[
                `${client.name} ${client.version}`,
                connectionInWords(client),
                offersInWords(client),
                tokensInWords(client),
              ]}
            />
          ))}
        </Table>
      </Section>
      {problems.length > 0 && (
        <Section id="cases" title="The cases that explain it">
          {Object.entries(cases).map(([id, { title: name, why, spec }]) => (
            <p id={id}>
              <b>
                <Prose text={name} />
              </b>{' '}
              <code>{id}</code>
              <br />
              <Prose text={why ?? ''} /> <External href={spec.url}>The spec</External>
            </p>
          ))}
        </Section>
      )}
      {clients
        .filter(({ traffic }) => traffic.length > 0)
        .map((client) => (
          <ClientDetails client={client} report={report} />
        ))}
    </>,
  );
}
