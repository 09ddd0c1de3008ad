// An audit, as its own page shows it and as the site does.

import { type Element, Section } from '../report/html/document.tsx';
import { Row, Table } from '../report/html/table.tsx';
import { Timeline } from '../report/html/timeline.tsx';
import { groupBy } from '../util/collections.ts';
import type { AuditFinding } from './checks/check.ts';
import { byFix } from './grouping.ts';
import type { AuditReport } from './report.ts';
import type { ScoreOutcome } from './score.ts';
import { capInWords, coverageInWords, OUTCOME_WORDS, verdictOf } from './wording.ts';

const LOOKS: Record<ScoreOutcome, string> = {
  pass: 'supported',
  advisory: 'partial advisory',
  fail: 'unsupported missed',
  'not-tested': 'untested',
  'not-applicable': 'untested',
};

export function OutcomeWord({ outcome }: { outcome: ScoreOutcome }): Element {
  return <span class={`status ${LOOKS[outcome]}`}>{OUTCOME_WORDS[outcome]}</span>;
}

export function ScoreLine({ report }: { report: Omit<AuditReport, 'traffic'> }): Element {
  const { score, notScored, coverage } = report;
  const band = score === null ? 'none' : score >= 90 ? 'solid' : score >= 70 ? 'fair' : 'poor';
  return (
    <div class="score">
      <b class={band}>{score ?? '–'}</b>
      <p>
        <strong>{score === null ? 'Not scored' : verdictOf(score)}</strong>
        <span class="under">{coverageInWords(coverage)}</span>
        {notScored ?? capInWords(report)}
      </p>
    </div>
  );
}

type Shown = Omit<AuditFinding, 'level'>;

function Findings({ findings }: { findings: Shown[] }): Element {
  const link = ({ subject, seq }: Shown): Element => (
    <a href={`#m${seq}`}>
      {subject !== undefined && <code>{subject}</code>} [{seq}]
    </a>
  );
  return (
    <>
      {byFix(findings).map(([fix, groups]) => (
        <div class="finding">
          <ul>
            {groups.map((alike) => (
              <li>
                {alike[0].message} <span class="subjects">{alike.map(link)}</span>
                {alike.length === 1 && alike[0].excerpt && (
                  <details class="more">
                    <summary>The definition</summary>
                    <pre>{alike[0].excerpt}</pre>
                  </details>
                )}
              </li>
            ))}
          </ul>
          <p>
            <b>Fix</b> {fix}
          </p>
        </div>
      ))}
    </>
  );
}

export function AuditSections({ report }: { report: AuditReport }): Element {
  const { checks, protocol, ranTools, skippedTools, traffic } = report;
  const faulty = checks.filter(({ findings }) => findings.length > 0);
  const cited = [
    ...faulty.map(({ title, findings }) => ({ title, findings })),
    { title: 'Breaks the protocol', findings: protocol },
  ];
  const proofOf = (seq: number): { text: string; met: boolean }[] =>
    cited
      .filter(({ findings }) => findings.some((each) => each.seq === seq))
      .map(({ title }) => ({ text: title, met: false }));
  return (
    <>
      <Section id="checks" title="Checks">
        <Table label="The checks" headings={['Check', 'Outcome', 'Points', 'Seen']}>
          {checks.map(({ id, title, outcome, earned, points, summary, findings }) => (
            <Row
              cells={[
                title,
                <OutcomeWord outcome={outcome} />,
                earned === null ? 'Left out' : `${earned}\u00a0of\u00a0${points}`,
                findings.length > 0 ? <a href={`#${id}`}>{summary}</a> : summary,
              ]}
            />
          ))}
        </Table>
      </Section>
      {faulty.length > 0 && (
        <Section id="findings" title="What to fix">
          {faulty.map(({ id, title, outcome, findings }) => (
            <>
              <h3 id={id}>
                {title} <OutcomeWord outcome={outcome} />
              </h3>
              <Findings findings={findings} />
            </>
          ))}
        </Section>
      )}
      {protocol.length > 0 && (
        <Section id="protocol" title="Breaks the protocol">
          <p class="quiet">These are outside the score.</p>
          <Findings findings={protocol} />
        </Section>
      )}
      {ranTools.length + skippedTools.length > 0 && (
        <Section id="tools" title="Tools that ran, and that did not">
          <Table label="The tools" headings={['What happened', 'Tools']}>
            {[
              ['Ran.', ranTools] as const,
              ...[...groupBy(skippedTools, ({ reason }) => reason)].map(
                ([reason, tools]) => [`Skipped. ${reason}`, tools.map(({ name }) => name)] as const,
              ),
            ]
              .filter(([, names]) => names.length > 0)
              .map(([what, names]) => (
                <Row cells={[what, <code>{names.join(', ')}</code>]} />
              ))}
          </Table>
        </Section>
      )}
      <Section id="recording" title="The recording">
        <Timeline traffic={traffic} proofOf={proofOf} whole />
      </Section>
    </>
  );
}
