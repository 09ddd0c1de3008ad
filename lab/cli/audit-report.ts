import type { AuditFinding } from '../audit/checks/check.ts';
import { byFix } from '../audit/grouping.ts';
import type { AuditReport } from '../audit/report.ts';
import type { ScoreOutcome } from '../audit/score.ts';
import { capInWords, coverageInWords, serverInWords, TRANSPORT_NAMES, verdictOf } from '../audit/wording.ts';
import { bold, dim, print, printWrapped, type Span } from '../report/terminal.ts';
import { groupBy, unique } from '../util/collections.ts';

const SIGNS: Record<ScoreOutcome, Span> = {
  pass: { text: '✓', colour: 'green' },
  advisory: { text: '◐', colour: 'yellow' },
  fail: { text: '✗', colour: 'red' },
  'not-tested': dim('?'),
  'not-applicable': dim('-'),
};

const MOST_LINES = 12;

function printFindings(findings: Omit<AuditFinding, 'level'>[]): void {
  for (const [fix, groups] of byFix(findings)) {
    for (const alike of groups.slice(0, MOST_LINES)) {
      const subjects = alike.flatMap(({ subject }) => subject ?? []).join(', ');
      const places = unique(alike.map(({ seq }) => seq)).join(', ');
      printWrapped('    • ', `${subjects && `${subjects}: `}${alike[0].message} [${places}]`);
    }
    if (groups.length > MOST_LINES) print(dim(`    … and ${groups.length - MOST_LINES} more, in --html and --json`));
    printWrapped({ text: '      Fix: ', colour: 'green' }, fix);
  }
}

export function printAudit(report: AuditReport): void {
  const { server, checks, protocol, ranTools, skippedTools, score, points } = report;
  const connection = server.transport
    ? `  ${server.protocolVersions.join(' and ')}, on ${TRANSPORT_NAMES[server.transport]}`
    : '';
  print(bold(serverInWords(server)), dim(connection));
  print();
  const width = Math.max(...checks.map(({ title }) => title.length));
  for (const { outcome, title, earned, points: worth, summary, findings } of checks) {
    const figure = earned === null ? (outcome === 'not-tested' ? 'not run' : 'n/a') : `${earned}/${worth}`;
    const head = ` ${title.padEnd(width)} ${figure.padStart(7)}  `;
    printWrapped([SIGNS[outcome], earned === null ? dim(head) : head], findings.length > 0 ? '' : summary, dim);
    printFindings(findings);
  }
  if (protocol.length > 0) {
    print();
    print(bold('Breaks the protocol'), dim(' (outside the score)'));
    printFindings(protocol);
  }
  if (ranTools.length + skippedTools.length > 0) print();
  if (ranTools.length > 0) printWrapped(bold('Ran  '), ranTools.join(', '));
  if (skippedTools.length > 0) print(bold('Skipped'));
  for (const [reason, tools] of groupBy(skippedTools, (each) => each.reason))
    printWrapped('    • ', `${tools.map(({ name }) => name).join(', ')}: ${reason}`);

  print();
  if (score === null) printWrapped(bold('Not scored. '), report.notScored ?? '');
  else {
    const colour = score >= 90 ? 'green' : score >= 70 ? 'yellow' : 'red';
    print(
      { text: `Score ${score}`, colour },
      `  ${verdictOf(score)}. `,
      dim(`${points.earned} of ${points.tested} points.`),
    );
  }
  const cap = capInWords(report);
  if (cap) print(cap);
  print(coverageInWords(report.coverage));
}
