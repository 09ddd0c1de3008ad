import { asArray } from '../../../fixture-server/protocol/json.ts';
import { STATELESS_REVISION } from '../../../fixture-server/protocol/revisions.ts';
import type { ConnectionAttempt } from '../../connect/connection.ts';
import { isDuration } from '../../connect/inputs.ts';
import { type Exchange, resultOf } from '../../connect/wire/exchange.ts';
import type { SdkSession } from '../../connect/wire/session.ts';
import { transportInWords } from '../../report/wording.ts';
import { milliseconds, thousands } from '../../util/text.ts';
import type { Evidence } from '../probe.ts';
import { type AuditCheck, type AuditFinding, describeFailure, quote } from './check.ts';

const MOVE = 'Serve Streamable HTTP. HTTP+SSE has been deprecated since 2025-03-26, and clients are dropping it.';

function whyNotConnected(evidence: Evidence, { sdkError, opening }: SdkSession): string {
  return sdkError
    ? `The official SDK refuses the answer: ${quote(evidence, sdkError)}.`
    : describeFailure(evidence, opening);
}

export const connects: AuditCheck = {
  id: 'connects',
  title: 'Connects',
  points: 15,
  unconnected: true,
  judge(evidence) {
    const { main, attempts, wall } = evidence;
    if (wall) return { untested: 'The server needs a login.' };
    if (!main) {
      const session = (attempts.find((each) => each.session.sdkError) ?? attempts[0])?.session as SdkSession;
      const fix =
        session.transport === 'stdio'
          ? 'Run the command by hand, and see that it answers on stdout. Give it what it needs with --env; for a slow first start, raise --timeout.'
          : 'See that the server is running, and that the address is its MCP endpoint, which often ends in /mcp.';
      const message = `No connection was made. ${whyNotConnected(evidence, session)}`;
      return { summary: '', findings: [{ level: 'failure', message, fix, seq: session.opening.seq }] };
    }
    const { transport, opening } = main.session;
    const old: AuditFinding = {
      level: 'advisory',
      message: `It connects only on ${transportInWords('sse')}.`,
      fix: MOVE,
      seq: opening.seq,
    };
    return { summary: `On ${transportInWords(transport)}.`, findings: transport === 'sse' ? [old] : [] };
  },
};

export const newestProtocol: AuditCheck = {
  id: 'newest-protocol',
  title: 'Newest protocol',
  points: 10,
  judge(evidence) {
    const { main, attempts } = evidence;
    const { transport, opening, protocolVersion, generation } = (main as ConnectionAttempt).session;
    if (transport === 'sse') {
      const message = `It is on ${transportInWords('sse')}, which ${STATELESS_REVISION} does not have.`;
      return { summary: '', findings: [{ level: 'failure', message, fix: MOVE, seq: opening.seq }] };
    }
    const older = attempts.find(({ session }) => session.generation === 'handshake' && session.connected)?.session;
    if (generation === 'stateless') {
      const also = older
        ? `, and ${older.protocolVersion}`
        : ' alone, so clients that open with initialize cannot connect';
      return { summary: `It speaks ${STATELESS_REVISION}${also}.`, findings: [] };
    }
    const tried = attempts.find(({ session }) => session.generation === 'stateless');
    if (!tried || tried.session.opening.end === 'unsent')
      return { untested: `${STATELESS_REVISION} could not be tried.` };
    const last = tried.tools?.pages.at(-1) ?? tried.session.opening;
    const claimed = asArray(resultOf(tried.session.opening).supportedVersions).includes(STATELESS_REVISION);
    if (claimed && main?.tools?.cut === 'failed' && tried.session.connected)
      return { summary: `It speaks ${STATELESS_REVISION}.`, findings: [] };
    const why = tried.tools
      ? `Its tools could not be listed in it. ${describeFailure(evidence, last)}`
      : whyNotConnected(evidence, tried.session);
    const message = claimed
      ? `It offers ${STATELESS_REVISION}, but that does not work. ${why}`
      : `It speaks ${protocolVersion}, and not ${STATELESS_REVISION}.`;
    const fix = `Move to an SDK release that serves ${STATELESS_REVISION} beside the older revisions.`;
    return { summary: '', findings: [{ level: 'advisory', message, fix, seq: last.seq }] };
  },
};

/** In milliseconds. Past the first it is an advisory, and past the second a failure. */
export const THRESHOLDS = { connect: [5000, 10_000], list: [2000, 5000], answer: [3000, 8000] } as const;

function slowness(
  what: keyof typeof THRESHOLDS,
  doing: string,
  { ms, seq }: Pick<Exchange, 'ms' | 'seq'>,
  subject?: string,
): AuditFinding[] {
  const [slow, tooSlow] = THRESHOLDS[what];
  if (ms <= slow) return [];
  const message = `${doing} took ${milliseconds(ms)}, against ${thousands(ms > tooSlow ? tooSlow : slow)} ms.`;
  const fix =
    what === 'answer'
      ? 'Answer sooner, or report progress.'
      : 'Leave slow work, such as a download or a login, until a tool needs it.';
  return [{ level: ms > tooSlow ? 'failure' : 'advisory', subject, message, fix, seq }];
}

export const fastEnough: AuditCheck = {
  id: 'fast-enough',
  title: 'Fast enough',
  points: 5,
  judge({ connection, attempts, calls }) {
    // The best of the starts, because the first may include a download.
    const quickest = <T extends { ms: number }>(all: T[]): T | undefined => all.toSorted((a, b) => a.ms - b.ms)[0];
    const connect = quickest(
      connection.sessions.filter(({ connected }) => connected).map(({ opening }) => opening),
    ) as Exchange;
    const list = quickest(
      attempts.flatMap(({ tools }) =>
        tools && !tools.cut
          ? [{ ms: tools.pages.reduce((sum, { ms }) => sum + ms, 0), seq: tools.pages.at(-1)?.seq ?? 0 }]
          : [],
      ),
    );
    const answers = calls.good.filter(
      ({ exchange: { end, params } }) =>
        (end === 'result' || end === 'error') && !Object.keys(params.arguments ?? {}).some(isDuration),
    );
    const slowest = answers.length > 0 ? Math.max(...answers.map(({ exchange }) => exchange.ms)) : undefined;
    const figures = [
      ['Connecting', connect.ms, 'connect'],
      ['listing', list?.ms, 'list'],
      ['the slowest answer', slowest, 'answer'],
    ] as const;
    return {
      summary: `${figures.flatMap(([name, ms, what]) => (ms === undefined ? [] : `${name} ${milliseconds(ms)} (of ${thousands(THRESHOLDS[what][0])})`)).join(', ')}.`,
      findings: [
        ...slowness('connect', 'Connecting', connect),
        ...(list ? slowness('list', 'Listing the tools', list) : []),
        ...answers.flatMap(({ tool, exchange }) => slowness('answer', 'Its answer', exchange, tool.name)),
      ],
    };
  },
};
