// What the server itself says that it has, read before any client comes.
import { asString, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import { whyNotCalled } from '../audit/calls.ts';
import { type ConnectionAttempt, type ServerConnection, toolsOf } from '../connect/connection.ts';
import { goodInputs } from '../connect/inputs.ts';
import { lastWords } from '../connect/process.ts';
import { destructiveSign, type Mode } from '../connect/safety.ts';
import { mismatchOf } from '../connect/schema.ts';
import { isTool, type ServerTool } from '../connect/tool.ts';
import { type Exchange, needsLogin, resultOf, textOf } from '../connect/wire/exchange.ts';
import { groupBy } from '../util/collections.ts';
import { LabError, UsageError, unknownName } from '../util/errors.ts';
import { clip } from '../util/text.ts';
import type { PlannedCall } from './explorer.ts';

/** Each call is a turn of the model's. */
const MOST_CALLS = 20;

export interface Surveyed {
  name: string | undefined;
  version: string | undefined;
  transport: Transport;
  /** Set where it has no revision with a handshake. */
  statelessOnly: boolean;
  /** Whether it writes anything but messages to stdout. */
  noisy: boolean;
  instructions: string;
  tools: ServerTool[];
  /** The page that each is on, from 1. */
  pages: Map<string, number>;
  startMs: number;
}

/** @throws LabError where the lab itself cannot list the tools, since no client could then be blamed. */
export async function survey(visit: ServerConnection): Promise<Surveyed> {
  const attempts = await visit.survey(false);
  const { session, tools } = attempts.find((each) => each.session.connected) ?? (attempts[0] as ConnectionAttempt);
  await session.close();
  const last: Exchange = tools?.pages.at(-1) ?? session.opening;
  if (!tools || tools.cut) {
    const said =
      session.sdkError ??
      [last.detail, last.end === 'error' ? textOf(last) : lastWords(session.stderr)].filter(Boolean).join(' ');
    const why =
      visit.loginFailure ??
      (needsLogin(last)
        ? `It needs a login (HTTP ${last.status}). Use --login or --header.`
        : `${said || 'Its list has no end.'} "mcp-lab audit" says more.`);
    throw new LabError(`The server's tools could not be listed. ${clip(visit.options.secrets.redact(why), 500)}`);
  }
  const pageOf = (seq: number): number => tools.pages.findIndex((page) => page.seq === seq) + 1;
  return {
    name: session.serverInfo.name,
    version: session.serverInfo.version,
    transport: session.transport,
    statelessOnly: session.generation === 'stateless',
    noisy: session.transport === 'stdio' && session.recording.strays.length > 0,
    instructions: asString(resultOf(session.opening).instructions)?.trim() ?? '',
    tools: toolsOf(tools),
    pages: new Map(tools.entries.flatMap(({ entry, seq }) => (isTool(entry) ? [[entry.name, pageOf(seq)]] : []))),
    startMs: tools.pages.reduce((sum, { ms }) => sum + ms, session.opening.ms),
  };
}

export interface Plan {
  calls: PlannedCall[];
  skipped: { name: string; reason: string }[];
}

/** @throws UsageError where the call that the user asked for may not be made. */
export function planCalls(
  tools: ServerTool[],
  mode: Mode,
  asked: { tool: string; inputs?: JsonObject | undefined } | undefined,
): Plan {
  const byName = groupBy(tools, ({ name }) => name);
  const plan: Plan = { calls: [], skipped: [] };
  if (asked) {
    const definitions = byName.get(asked.tool);
    if (!definitions) throw unknownName('tool', asked.tool, byName.keys(), 'The server does not list it.');
    const sign = definitions.map(destructiveSign).find(Boolean);
    if (sign) throw new UsageError(`--call ${asked.tool}: the lab never runs this tool. ${sign}`);
    const inputs = asked.inputs ?? goodInputs(definitions[0]);
    if (typeof inputs === 'string') throw new UsageError(`--call ${asked.tool}: ${inputs} Give them with --with.`);
    // A client that refused such a call would be right to.
    const mismatch = mismatchOf(definitions[0].inputSchema, inputs);
    if (mismatch) throw new UsageError(`--with does not fit the schema of ${asked.tool}: ${mismatch}.`);
    plan.calls.push({ tool: asked.tool, inputs });
  }
  for (const [name, definitions] of byName) {
    if (name === asked?.tool) continue;
    const full =
      plan.calls.length >= MOST_CALLS ? `Only ${MOST_CALLS} tools are called. --call names another.` : undefined;
    const inputs = whyNotCalled(definitions, mode) ?? full ?? goodInputs(definitions[0]);
    if (typeof inputs === 'string') plan.skipped.push({ name, reason: inputs });
    else plan.calls.push({ tool: name, inputs });
  }
  return plan;
}
