// A whole operator's script as a document, for Markdown and for the site.
import type { OperatorScript } from '../../clients/_shared/operator-script.ts';
import { mapStrings } from '../../fixture-server/protocol/json.ts';
import type { ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { renamed } from '../cases/renamed.ts';
import type { Case } from '../cases/schema.ts';
import type { ScriptedClient } from '../drivers/scripts.ts';
import { systemName } from '../util/text.ts';
import { type OperatorTransport, sharesList } from './offer.ts';
import { namesInList } from './shared-list.ts';
import {
  CASE_OUTCOMES,
  expectationInWords,
  filled,
  type Instruction,
  instructionsFor,
  snippetFor,
  submissionSteps,
} from './words.ts';

/** What stands for the values that only a running session has. */
const EXAMPLE_ENTRIES: Record<OperatorTransport, ServerEntry> = {
  stdio: { type: 'stdio', command: 'NODE', args: ['RELAY', 'ADDRESS'] },
  http: { type: 'http', url: 'URL' },
};

function startCommand({ id, script }: ScriptedClient): string {
  return `mcp-lab operate ${id}${script.kind === 'hosted' ? ' --port 8787 --public-url https://YOUR-TUNNEL' : ''}`;
}

export function triedInWords({ tried }: OperatorScript): string {
  return tried ? `It has been tried on ${tried}.` : 'Nobody has tried it yet, so a step may have to be adapted.';
}

export type Block =
  | { heading: string; level: 2 | 3 }
  | { text: string }
  | { code: string }
  | { steps: Instruction[] }
  | { items: string[] }
  | { links: string[] };

function section(heading: string, ...blocks: Block[]): Block[] {
  return [{ heading, level: 2 }, ...blocks];
}

function numbered(steps: string[]): Block {
  return { steps: filled(steps).map((text) => ({ text })) };
}

function caseSection(script: OperatorScript, each: Case, names: Record<string, string> | undefined): Block[] {
  const test = mapStrings(renamed(each.test, names), (text) => text.replaceAll('{{nonce}}', 'NONCE'));
  return [
    { heading: `${each.title} (${each.id})`, level: 3 },
    ...(names ? [] : [{ text: 'This case has a server of its own, so reconnect first.' }]),
    { steps: instructionsFor(script, test) },
    { text: 'The lab looks for:' },
    { items: [...test.given, ...test.expect].map(expectationInWords) },
  ];
}

export function scriptOutline(client: ScriptedClient, transport: OperatorTransport, cases: Case[]): Block[] {
  const { script } = client;
  const { files = {}, steps = [] } = script.connect[transport] ?? {};
  const places = Object.entries(files).flatMap(([system, list]) =>
    list.map(({ path, when }) => `The file on ${systemName(system)}${when ? `, when ${when}` : ''}: ${path}`),
  );
  const names = namesInList(cases.filter(sharesList));
  return [
    {
      text: `This is the script that the console follows. ${triedInWords(script)} Start the console with this, and take each word in capitals from there.`,
    },
    { code: startCommand(client) },
    ...(script.needs ? section('You need', { items: filled(script.needs) }) : []),
    ...section('Connect', ...(places.length > 0 ? [{ items: places }] : [])),
    { code: snippetFor(script, EXAMPLE_ENTRIES[transport]) },
    numbered(steps),
    ...section('Reconnect', numbered(script.reload)),
    ...section(script.kind === 'hosted' ? 'Plan and model' : 'Version', { text: filled([script.version]).join() }),
    ...section('Cases', { text: 'Close each case in the console in one of these ways. You never choose a status.' }),
    { items: Object.values(CASE_OUTCOMES).map(({ label, means }) => `${label}: ${means}`) },
    ...cases.flatMap((each) => caseSection(script, each, names.get(each.id))),
    ...section('Submit', numbered(submissionSteps(undefined))),
    ...section('Clean up', numbered(script.cleanup)),
    ...(script.sources.length > 0 ? section('Sources', { links: script.sources }) : []),
  ];
}
