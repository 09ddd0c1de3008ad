import PQueue from 'p-queue';
import type { JsonObject } from '../../fixture-server/protocol/json.ts';
import type { Definition } from '../cases/schema.ts';
import { loadCases } from '../catalogue/load.ts';
import { type AccessOptions, withConnection } from '../connect/access.ts';
import type { ServerConnection } from '../connect/connection.ts';
import { targetInWords } from '../connect/naming.ts';
import type { Mode } from '../connect/safety.ts';
import { resolveVersion } from '../drivers/cache.ts';
import { versionsInCache } from '../drivers/installation.ts';
import { defaults } from '../drivers/load.ts';
import { installedClient } from '../harness/client-under-test.ts';
import { redactFields } from '../recording/redact.ts';
import { reportable } from '../recording/reduce.ts';
import { chosenClients, type Wanted } from '../runner/options.ts';
import { LAB_VERSION } from '../system/paths.ts';
import { networkSeal } from '../system/seal.ts';
import { unique } from '../util/collections.ts';
import { messageOf, UsageError } from '../util/errors.ts';
import { checkCount } from '../util/numbers.ts';
import { clip } from '../util/text.ts';
import { type CheckFinding, type ClientFinding, KINDS } from './finding.ts';
import { predict } from './predict.ts';
import { type InstalledClient, runCheckSession } from './session.ts';
import { type Plan, planCalls, type Surveyed, survey } from './survey.ts';
import { type ClientView, viewOf } from './view.ts';

export interface CheckOptions extends AccessOptions {
  /** Each `ID` or `ID@VERSION`. By default the main agents. */
  clients?: string[] | undefined;
  mode?: Mode | undefined;
  /** One more tool that may run. Without `inputs` they are made from its schema. */
  call?: { tool: string; inputs?: JsonObject | undefined } | undefined;
  /** Starts no client, and predicts from the published matrix. */
  static?: boolean | undefined;
  /** How many clients run at once, each with a copy of a server on stdio. By default one. */
  jobs?: number | undefined;
  onStart?: ((client: string, step: 'install' | 'run') => void) | undefined;
}

export interface CheckReport {
  date: string;
  labVersion: string;
  server: { target: string; name: string | null; version: string | null };
  prediction: boolean;
  /** The gravest first. */
  findings: CheckFinding[];
  /** Those that the findings name, by id. */
  cases: Record<string, Pick<Definition, 'title' | 'why' | 'advice' | 'spec'>>;
  clients: ClientView[];
  /** The tools that were not called, and why. */
  skippedTools: Plan['skipped'];
}

function notRun(
  { client, version }: Wanted,
  { transport, tools }: Surveyed,
  inconclusive: string,
): [ClientView, ClientFinding[]] {
  const unknown = tools.map(({ name }) => ({ name, status: 'unknown' as const }));
  return [
    {
      id: client.id,
      name: client.driver.name,
      version,
      connected: null,
      transport,
      protocolVersion: null,
      inconclusive,
      tokens: null,
      tools: unknown,
      calls: [],
      traffic: [],
    },
    [],
  ];
}

async function runClients(
  wanted: Wanted[],
  visit: ServerConnection,
  server: Surveyed,
  { calls }: Plan,
  { jobs = 1, onStart }: CheckOptions,
): Promise<[ClientView, ClientFinding[]][]> {
  const { workspace, signal } = visit.options;
  async function one(each: Wanted): Promise<[ClientView, ClientFinding[]]> {
    const { client } = each;
    if (signal.aborted) return notRun(each, server, 'The check was interrupted.');
    let subject: InstalledClient;
    try {
      const version = await resolveVersion(client.driver.install, each.version, signal);
      if (!versionsInCache(client).includes(version)) onStart?.(client.id, 'install');
      subject = (await installedClient(client, version, workspace, signal)) as InstalledClient;
    } catch (error) {
      return notRun(each, server, `It could not be installed: ${messageOf(error)}`);
    }
    onStart?.(client.id, 'run');
    return viewOf(subject, server, calls, await runCheckSession(visit, server, calls, subject));
  }
  const tasks = wanted.map((each) => () => one(each));
  return new PQueue({ concurrency: jobs }).addAll(tasks, { throwOnTimeout: true });
}

function clientsOf({ clients = [], jobs = 1, call, mode, static: isStatic }: CheckOptions): Wanted[] {
  checkCount('--jobs', jobs, 16);
  if (call && (isStatic || mode === 'look-only'))
    throw new UsageError(`--call runs a tool, and ${isStatic ? '--static' : '--look-only'} runs none.`);
  const wanted = chosenClients({ clients: clients.length > 0 ? clients : defaults().agents });
  const modelless = wanted.find(({ client }) => !client.driver.model);
  if (modelless)
    throw new UsageError(
      `${modelless.client.id} has no model, so there is no model's view to check. "mcp-lab list clients" shows the agents and frameworks.`,
    );
  if (unique(wanted.map(({ client }) => client.id)).length < wanted.length)
    throw new UsageError('A check takes one version of each client.');
  return wanted;
}

/**
 * Shows a server to real clients, and reports what their models get. Nothing is stored.
 * @throws UsageError for bad options, and LabError where the server's tools cannot be listed.
 */
export async function check(options: CheckOptions): Promise<CheckReport> {
  const wanted = clientsOf(options);
  return withConnection(options, async (visit) => {
    const server = await survey(visit);
    const plan: Plan = options.static
      ? { calls: [], skipped: [] }
      : planCalls(server.tools, options.mode ?? 'default', options.call);
    const seal = options.static ? undefined : networkSeal();
    if (seal && 'unavailable' in seal)
      options.onWarning?.(`The clients are not cut off from the network: ${seal.unavailable}.`);
    const views = options.static
      ? wanted.map(({ client, version }) => predict(client, version, server))
      : await runClients(wanted, visit, server, plan, options);

    const { redact } = visit.options.secrets;
    const all = views.flatMap(([{ id }, found]) => found.map((each) => redactFields({ client: id, ...each }, redact)));
    const findings = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()].sort(
      (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
    );
    const named = findings.length > 0 ? loadCases({ patterns: unique(findings.map((each) => each.case)) }) : [];
    const short = (text: string | undefined): string | null => (text === undefined ? null : clip(redact(text), 140));
    return {
      date: new Date().toISOString(),
      labVersion: LAB_VERSION,
      server: {
        target: redact(targetInWords(visit.options.target)),
        name: short(server.name),
        version: short(server.version),
      },
      prediction: options.static === true,
      findings,
      cases: Object.fromEntries(named.map(({ id, title, why, advice, spec }) => [id, { title, why, advice, spec }])),
      clients: views.map(([{ traffic, ...view }]) => ({
        ...redactFields(view, redact),
        traffic: reportable(traffic, redact),
      })),
      skippedTools: plan.skipped.map((each) => redactFields(each, redact)),
    };
  });
}
