// An audit as a report.
import { code, type FindingGroup, type Report, type ReportedCheck, section, type Tone } from '../report/report.ts';
import { serverInWords, transportInWords } from '../report/wording.ts';
import { groupBy } from '../util/collections.ts';
import type { AuditFinding } from './checks/check.ts';
import type { AuditReport } from './report.ts';
import type { CheckResult, ScoreOutcome } from './score.ts';
import { coverageInWords, MODE_WORDS } from './wording.ts';

const OUTCOMES: Record<ScoreOutcome, { text: string; tone: Tone }> = {
  pass: { text: 'Pass', tone: 'good' },
  advisory: { text: 'Advisory', tone: 'warning' },
  fail: { text: 'Fail', tone: 'bad' },
  'not-tested': { text: 'Not tested', tone: 'unknown' },
  'not-applicable': { text: 'Does not apply', tone: 'skipped' },
};

const PROTOCOL = 'Breaks the protocol';

function verdictOf(score: number | null): { verdict: string; tone: Tone } {
  if (score === null) return { verdict: 'Not scored', tone: 'unknown' };
  if (score >= 90) return { verdict: 'Solid', tone: 'good' };
  if (score >= 70) return { verdict: 'Works, with things to fix', tone: 'warning' };
  return { verdict: 'Clients will struggle, or there is a safety problem', tone: 'bad' };
}

function presentScore(audit: AuditReport): Report['score'] {
  const { score, uncappedScore, ceilingReason, notScored, points, coverage } = audit;
  const capped = `Would be ${uncappedScore}, capped at ${score} because ${ceilingReason}.`;
  return {
    value: score,
    ...verdictOf(score),
    reason: score === null ? (notScored ?? '') : `${points.earned} of ${points.tested} points.`,
    notes: [...(score === uncappedScore ? [] : [capped]), coverageInWords(coverage)],
  };
}

function byFix(all: Omit<AuditFinding, 'level'>[]): FindingGroup[] {
  return [...groupBy(all, ({ fix }) => fix)].map(([fix, findings]) => ({ fix, findings }));
}

function presentCheck({ id, title, outcome, earned, points, summary, findings }: CheckResult): ReportedCheck {
  const figure =
    earned === null
      ? { text: 'Left out', terminalText: outcome === 'not-tested' ? 'not run' : 'n/a' }
      : { text: `${earned}\u00a0of\u00a0${points}`, terminalText: `${earned}/${points}` };
  return { id, title, outcome: OUTCOMES[outcome], points: figure, summary, groups: byFix(findings) };
}

export function presentAudit(audit: AuditReport): Report {
  const { server, checks, protocol, ranTools, skippedTools, traffic } = audit;
  const connection =
    server.transport && `${server.protocolVersions.join(' and ')}, on ${transportInWords(server.transport)}`;
  const tools = [...groupBy(skippedTools, ({ reason }) => reason)].map(([reason, skipped]) => [
    `Skipped. ${reason}`,
    code(skipped.map(({ name }) => name).join(', ')),
  ]);
  if (ranTools.length > 0) tools.unshift(['Ran.', code(ranTools.join(', '))]);
  const citations = [...checks, { title: PROTOCOL, findings: protocol }].flatMap(({ title, findings }) =>
    findings.map(({ seq }) => ({ seq, by: title })),
  );
  return {
    title: `Audit of ${serverInWords(server)}`,
    score: presentScore(audit),
    blocks: [
      {
        type: 'facts',
        items: [
          ['Server', code(server.target)],
          ['Connection', connection ?? ''],
          ['May run', MODE_WORDS[audit.mode]],
          ['Took', `${(audit.ms / 1000).toFixed(1)} s`],
        ],
      },
      { type: 'checks', checks: checks.map(presentCheck) },
      protocol.length > 0 &&
        section(
          'protocol',
          PROTOCOL,
          { type: 'paragraph', look: 'quiet', text: 'These are outside the score.' },
          { type: 'findings', groups: byFix(protocol) },
        ),
      tools.length > 0 &&
        section('tools', 'Tools that ran, and that did not', {
          type: 'table',
          layout: 'sentences',
          label: 'The tools',
          headings: ['What happened', 'Tools'],
          rows: tools,
        }),
    ],
    appendix: [section('recording', 'The recording', { type: 'recording', traffic, citations })],
  };
}
