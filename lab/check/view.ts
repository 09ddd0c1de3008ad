// A server as one client shows it to its model, decided from the recording.
import picomatch from 'picomatch';
import type { Driver } from '../../clients/_shared/driver.ts';
import { asString } from '../../fixture-server/protocol/json.ts';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import { CHARACTERS_PER_TOKEN } from '../model/server.ts';
import { describeEvent } from '../recording/describe.ts';
import type { OfferedTool } from '../recording/events.ts';
import { clip } from '../util/text.ts';
import type { CheckEvent } from './call-filter.ts';
import { type CallView, judgeCalls } from './calls.ts';
import { CALL_PREFIX, type PlannedCall } from './explorer.ts';
import { type ClientFinding, publishedFor } from './finding.ts';
import { headIn, lettersOf } from './likeness.ts';
import { type ClientEvidence, cutInWords, judgeOffers, type ToolView } from './offers.ts';
import type { InstalledClient } from './session.ts';
import type { Surveyed } from './survey.ts';
import { CASES, obstaclesOf } from './traits.ts';
import { type Transcript, transcriptOf } from './transcript.ts';
import { withTwinsSorted } from './twins.ts';

export interface ClientView {
  id: string;
  name: string;
  version: string;
  /** Null where that is not known, and in a prediction. */
  connected: boolean | null;
  transport: Transport;
  protocolVersion: string | null;
  /** Why the lab has no full answer for this client. That is nothing against the server or the client. */
  inconclusive: string | null;
  /** A rough count for the definitions and instructions: in the first request, and once the model has found every tool. */
  tokens: { atFirst: number; all: number } | null;
  tools: ToolView[];
  calls: CallView[];
  traffic: CheckEvent[];
}

export function tokensOf(
  tools: Pick<OfferedTool, 'name' | 'description' | 'inputSchema'>[],
  instructions: number,
): number {
  const characters = tools.reduce(
    (sum, { name, description, inputSchema }) => sum + JSON.stringify([name, description, inputSchema]).length,
    0,
  );
  return Math.round((characters + instructions) / CHARACTERS_PER_TOKEN);
}

/** The last thing that went wrong on the wire, or else the last thing said. */
function brokenAt({ events, requests }: Transcript): CheckEvent | undefined {
  const refusal = requests.findLast(({ response }) => response?.error)?.response;
  const wrong = events.findLast(
    (event) =>
      event.seq === refusal?.seq ||
      (event.kind === 'note' && event.from === 'server') ||
      (event.kind === 'http-response' && event.status >= 400 && !refusal),
  );
  return wrong ?? events.findLast(({ kind }) => kind === 'message' || kind.startsWith('http-'));
}

function notConnected({ server, transcript, published }: ClientEvidence, at: CheckEvent | undefined): ClientFinding {
  const obstacles = obstaclesOf(server);
  const cause = obstacles.find((each) => published(each.case)?.status === 'unsupported');
  const where = at ? ` It breaks at: ${clip(describeEvent(at, false)[1].trim(), 200)}` : '';
  const message = `The client does not get as far as the tools.${cause ? ` The server ${cause.what}.` : ''}${where}`;
  return {
    tool: null,
    kind: 'connection',
    case: (cause ?? obstacles[0])?.case ?? CASES.call,
    seq: at?.seq ?? transcript.events.length,
    message,
  };
}

function judgeInstructions({ transcript: { turns, requests, doubt } }: ClientEvidence): {
  head: number;
  findings: ClientFinding[];
} {
  const source =
    requests
      .map(({ response }) => asString(response?.result?.instructions))
      .findLast(Boolean)
      ?.trim() ?? '';
  const texts = turns.flatMap(({ parts, tools }) => [
    ...parts.map(({ text }) => text),
    ...tools.map(({ description }) => description),
  ]);
  const head = headIn(source, lettersOf(texts.join('\n')));
  const last = turns.at(-1);
  if (head === source.length || !last || (head === 0 && doubt)) return { head, findings: [] };
  const message =
    head === 0 ? 'Its instructions do not reach the model.' : `Its instructions are ${cutInWords(source, head)}.`;
  const seq =
    turns.find(({ parts }) => head > 0 && parts.some(({ text }) => text && source.startsWith(text)))?.seq ?? last.seq;
  return {
    head,
    findings: [
      {
        tool: null,
        kind: 'instructions',
        case: head === 0 ? CASES.instructions : CASES.instructionsLength,
        seq,
        message,
      },
    ],
  };
}

/** A framework stops its loop after so many steps, or more. The tools that are left are just not called. */
const FEWEST_STEPS = 10;

function whyUnfinished({ turns, replies, events }: Transcript): string | null {
  const last = replies.findLast(({ calls }) => calls.length > 0);
  const left =
    last !== undefined &&
    !turns.some(({ seq }) => seq > last.seq) &&
    last.calls.some(({ id }) => id.startsWith(CALL_PREFIX));
  if (turns.length > 0 && (!left || turns.length >= FEWEST_STEPS)) return null;
  const lines = events.flatMap((event) => (event.kind === 'client-output' ? event.text.split('\n') : []));
  const said = lines.find((line) => /error/i.test(line));
  const what = left ? 'The client did not go back to its model after a call.' : 'The client never asked its model.';
  return said ? `${what} It said: ${clip(said.trim(), 240)}` : what;
}

/** A feature that the client has only on another surface, or with another model, says nothing about it. */
export function isFair({ notOffered, model }: Driver, { case: id }: ClientFinding): boolean {
  return (
    !notOffered.some(({ cases }) => picomatch.isMatch(id, cases)) && !(id === 'results/audio' && model?.media?.audio)
  );
}

export function viewOf(
  { identity, driver }: InstalledClient,
  server: Surveyed,
  planned: PlannedCall[],
  traffic: CheckEvent[],
): [ClientView, ClientFinding[]] {
  const { id, name, version } = identity;
  const [transcript, made] = withTwinsSorted(transcriptOf(traffic), planned, server.tools);
  const evidence = { server, transcript, published: publishedFor(`${id}@${version}`, server.transport) };
  const { turns, lists, doubt } = transcript;
  const base = {
    id,
    name,
    version,
    transport: server.transport,
    protocolVersion: transcript.protocolVersion ?? null,
    inconclusive: doubt ?? null,
    traffic,
  };
  if (lists.length === 0) {
    const at = brokenAt(transcript);
    // A client that never came, or that the lab failed, shows nothing about the server.
    const blameless = traffic.some(({ kind }) => kind === 'fault') || (!at && obstaclesOf(server).length === 0);
    const tools = server.tools.map((tool): ToolView => ({ name: tool.name, status: 'unknown' }));
    const inconclusive = blameless ? (doubt ?? 'The client never came to the server.') : null;
    return [
      { ...base, connected: blameless ? null : false, inconclusive, tokens: null, tools, calls: [] },
      blameless ? [] : [notConnected(evidence, at)],
    ];
  }
  const [offers, instructions, calls] = [
    judgeOffers(evidence),
    judgeInstructions(evidence),
    judgeCalls(made, transcript),
  ];
  const everyOffer = new Map(turns.flatMap(({ tools }) => tools).map((tool) => [tool.fixtureName, tool]));
  const beforeSearch = turns.filter(
    ({ seq }) =>
      !transcript.replies.some((reply) => reply.seq < seq && reply.calls.some((call) => call.arguments !== '{}')),
  );
  const tokens = {
    atFirst: tokensOf(beforeSearch.at(-1)?.tools ?? [], instructions.head),
    all: tokensOf([...everyOffer.values()], instructions.head),
  };
  const inconclusive = doubt ?? whyUnfinished(transcript);
  const findings = [...offers.findings, ...instructions.findings, ...calls.findings].filter((each) =>
    isFair(driver, each),
  );
  return [{ ...base, connected: true, inconclusive, tokens, tools: offers.tools, calls: calls.calls }, findings];
}
