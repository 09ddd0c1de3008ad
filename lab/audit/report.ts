import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import { targetInWords } from '../connect/naming.ts';
import type { Mode } from '../connect/safety.ts';
import type { ServerEvent } from '../connect/wire/recording-transport.ts';
import { reportable } from '../recording/reduce.ts';
import { LAB_VERSION } from '../system/paths.ts';
import { unique } from '../util/collections.ts';
import { clip, plural } from '../util/text.ts';
import type { Skipped } from './calls.ts';
import type { AuditCheck, AuditFinding, CheckOutcome } from './checks/check.ts';
import { CHECKS, FIRST } from './checks/index.ts';
import type { Evidence } from './probe.ts';
import { breachesIn, type ProtocolFinding } from './protocol.ts';
import { type CheckResult, outcomeOf, type Score, scoreOf } from './score.ts';
import type { Coverage } from './wording.ts';

export interface AuditReport extends Score {
  date: string;
  labVersion: string;
  server: {
    target: string;
    name: string | null;
    version: string | null;
    transport: Transport | null;
    protocolVersions: string[];
  };
  mode: Mode;
  /** Why there is no score, and what to do. */
  notScored: string | null;
  coverage: Coverage;
  checks: CheckResult[];
  ranTools: string[];
  skippedTools: Skipped[];
  /** What breaks the protocol. It is outside the score. */
  protocol: ProtocolFinding[];
  ms: number;
  /** What each `seq` refers to. */
  traffic: ServerEvent[];
}

const MOST_FINDINGS = 200;

function whyNotScored({ connection, wall }: Evidence): string | null {
  const { target, signal, login } = connection.options;
  if (signal.aborted) return 'The audit was interrupted.';
  if (connection.rateLimit)
    return 'The server limited the rate of requests (HTTP 429). Wait and audit it again, or audit a copy that has no limit.';
  if (!wall || target.type === 'stdio') return null;
  const status = `HTTP ${wall.status}`;
  if (connection.loginFailure)
    return `${connection.loginFailure.replace(/\.?$/, '.')} Try --login again, with --client-id if the server registers no clients, or pass a token with --header.`;
  if (Object.keys(target.headers).length > 0)
    return `The server refused the credentials (${status}). Check them${login ? '' : ', or sign in with --login'}.`;
  return `The server needs a login (${status}). Run again with --login to sign in through your browser, or pass a token with --header 'Authorization: Bearer …'.`;
}

/** Each fact once, failures first, and without the user's secrets. */
function tidy<T extends Omit<AuditFinding, 'level'> & { level?: string }>(
  findings: T[],
  redact: (text: string) => string,
): T[] {
  const seen = new Set<string>();
  const weight = ({ ceiling, level }: T): number => (ceiling ? 0 : level === 'failure' ? 1 : 2);
  return findings
    .filter(({ subject, message }) => seen.size < seen.add(`${subject} ${message}`).size)
    .sort((a, b) => weight(a) - weight(b))
    .slice(0, MOST_FINDINGS)
    .map((each) => ({
      ...each,
      subject: each.subject && clip(redact(each.subject), 140),
      message: clip(redact(each.message), 1000),
    }));
}

function judge(check: AuditCheck, evidence: Evidence): CheckOutcome | Promise<CheckOutcome> {
  const { connection, main, wall } = evidence;
  if (connection.rateLimit || connection.options.signal.aborted)
    return { [check.conditional ? 'inapplicable' : 'untested']: 'The audit was cut short.' } as CheckOutcome;
  if (main || check.unconnected) return check.judge(evidence);
  const reason = wall ? 'The server needs a login.' : 'No connection was made.';
  return check.conditional ? { inapplicable: reason } : { untested: reason };
}

function resultOf(
  { id, title, points }: AuditCheck,
  judgement: CheckOutcome,
  redact: (text: string) => string,
): CheckResult {
  const left = (outcome: CheckResult['outcome'], why: string): CheckResult => ({
    id,
    title,
    points,
    outcome,
    earned: null,
    summary: redact(why),
    findings: [],
  });
  if ('untested' in judgement) return left('not-tested', judgement.untested);
  if ('inapplicable' in judgement) return left('not-applicable', judgement.inapplicable);
  const findings = tidy(judgement.findings, redact);
  const count = `${findings.length === MOST_FINDINGS ? 'The first ' : ''}${plural(findings.length, 'finding')}.`;
  return {
    id,
    title,
    points,
    ...outcomeOf(findings, points),
    summary: findings.length > 0 ? count : redact(judgement.summary),
    findings,
  };
}

export async function reportOf(evidence: Evidence): Promise<AuditReport> {
  const { connection, main, attempts, calls, mode } = evidence;
  const { redact } = connection.options.secrets;
  const first = await judge(FIRST, evidence);
  const checks: CheckResult[] = [];
  for (const check of CHECKS)
    checks.push(resultOf(check, check === FIRST ? first : await judge(check, evidence), redact));
  const notScored = whyNotScored(evidence);
  const short = (text: string | undefined): string | null => (text === undefined ? null : clip(redact(text), 140));
  const ranTools = calls.good.map(({ tool }) => short(tool.name) as string);
  const skippedTools = calls.skipped.map(({ name, reason }) => ({
    name: short(name) as string,
    reason: clip(redact(reason), 400),
  }));
  const spoken = attempts.flatMap(({ session }) => (session.connected && session.protocolVersion) || []);
  return {
    date: new Date().toISOString(),
    labVersion: LAB_VERSION,
    server: {
      target: redact(targetInWords(connection.options.target)),
      name: short(main?.session.serverInfo.name),
      version: short(main?.session.serverInfo.version),
      transport: main?.session.transport ?? null,
      protocolVersions: unique(spoken),
    },
    mode,
    ...scoreOf(checks, notScored === null),
    notScored,
    coverage: {
      testedChecks: checks.filter(({ earned }) => earned !== null).length,
      checks: checks.filter(({ outcome }) => outcome !== 'not-applicable').length,
      ranTools: ranTools.length,
      tools: ranTools.length + skippedTools.length,
    },
    checks,
    ranTools,
    skippedTools,
    protocol: tidy(breachesIn(evidence), redact),
    ms: Math.round(connection.recorder.elapsedMs - connection.loginMs),
    traffic: reportable(connection.recorder.events, redact),
  };
}
