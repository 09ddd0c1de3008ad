// A check as a report.
import {
  code,
  type FindingGroup,
  type Phrase,
  paragraph,
  prose,
  quiet,
  type Report,
  type ReportBlock,
  type ReportBlocks,
  section,
  strong,
} from '../report/report.ts';
import { serverInWords } from '../report/wording.ts';
import { groupBy, unique } from '../util/collections.ts';
import { clip, plural } from '../util/text.ts';
import type { CheckGate } from './baseline.ts';
import type { CheckReport } from './check.ts';
import { testCasesOf } from './test-cases.ts';
import type { ClientView } from './view.ts';
import {
  adviceFor,
  callInWords,
  connectionInWords,
  headlineOf,
  offersInWords,
  tokensInWords,
  toolStatus,
} from './wording.ts';

const PREDICTION = 'This is a prediction from the published matrix. No client was started, and no tool was called.';

/** The findings of one kind that one case explains. */
function findingGroups(check: CheckReport): FindingGroup[] {
  return [...groupBy(check.findings, (each) => `${each.kind} ${each.case}`).values()].map((alike) => {
    const [first] = alike;
    const clients = unique(alike.map(({ client }) => client)).join(', ');
    const caseLink = { text: first.case, href: `#${first.case}`, terminalText: `(${first.case})` };
    return {
      headline: [strong(headlineOf(alike)), { ...quiet(` in ${clients}`), terminalText: ` — ${clients}` }],
      findings: alike.map((each) => ({ ...each, subject: each.tool ?? undefined })),
      fix: [...prose(adviceFor(check, first)), ' ', caseLink],
    };
  });
}

function whatToFix(check: CheckReport): ReportBlock {
  if (check.findings.length > 0) return { type: 'findings', groups: findingGroups(check) };
  const unsure = check.clients.some(({ inconclusive }) => inconclusive);
  return paragraph(unsure ? 'Nothing was found, but not every client gave an answer.' : 'Nothing to fix.');
}

function toolsByClients(check: CheckReport): ReportBlocks {
  const { clients, skippedTools } = check;
  const rows = (clients[0]?.tools ?? []).map(({ name }) => [
    { ...code(name), terminalText: clip(name, 32) },
    ...clients.map((client): Phrase => ({ ...toolStatus(check, client, name), style: 'status' })),
  ]);
  const headings = ['Tool', ...clients.map(({ id, name }) => ({ text: name, terminalText: id }))];
  const kept = `The safety rules and limits kept ${plural(skippedTools.length, 'tool')} from being called.`;
  return [
    rows.length > 0
      ? { type: 'table', layout: 'grid', label: 'Tools by clients', headings, rows }
      : paragraph('The server lists no tool.'),
    skippedTools.length > 0 && { type: 'paragraph', look: 'quiet', text: kept },
    ...[...groupBy(skippedTools, ({ reason }) => reason)].map(([reason, tools]): ReportBlock => {
      const names = code(tools.map(({ name }) => name).join(', '));
      return { type: 'paragraph', look: 'quiet', text: ['Not called: ', names, `. ${reason}`] };
    }),
  ];
}

function clientDetails({ findings }: CheckReport, client: ClientView): ReportBlock {
  const { id, name, version, tools, traffic } = client;
  const headings = ['Tool', 'Shown as', 'Schema', 'Call'];
  const rows = tools.map(({ name: tool, shownAs, status, differences = [] }) => [
    code(tool),
    shownAs ? code(shownAs) : status,
    differences.flatMap(({ path, change }): Phrase[] => [code(path), { text: change, style: 'under' }]),
    callInWords(client, tool),
  ]);
  const citations = findings.filter((each) => each.client === id).map((each) => ({ seq: each.seq, by: each.case }));
  return section(
    id,
    `${name} ${version}`,
    {
      type: 'folded',
      summary: 'Each tool, as its model had it',
      blocks: [{ type: 'table', label: `The tools in ${name}`, headings, rows }],
    },
    {
      type: 'folded',
      summary: `The recording, ${plural(traffic.length, 'event')}`,
      blocks: [{ type: 'recording', client: id, traffic, citations }],
    },
  );
}

/** With a `gate`, a test fails only for what differs from the baseline. */
export function presentCheck(check: CheckReport, gate?: CheckGate): Report {
  const { server, clients, prediction, findings } = check;
  const cases = Object.entries(check.cases).map(([id, { title, why = '', spec }]) =>
    section(id, [...prose(title), ' ', code(id)], paragraph(...prose(why), ' ', { text: 'The spec', href: spec.url })),
  );
  return {
    title: `${serverInWords(server)}, as clients show it to their models`,
    blocks: [
      { type: 'paragraph', look: 'lead', text: code(server.target) },
      prediction && { type: 'paragraph', look: 'notice', text: PREDICTION },
      section('fix', 'What to fix', whatToFix(check)),
      section('tools', 'Tools by clients', ...toolsByClients(check)),
      section('clients', 'Clients', {
        type: 'table',
        label: 'The clients',
        headings: ['Client', 'Reach the model', 'Context', 'Connection'],
        rows: clients.map((client) => [
          `${client.name} ${client.version}`,
          offersInWords(client),
          tokensInWords(client),
          connectionInWords(client),
        ]),
      }),
    ],
    appendix: [
      findings.length > 0 && section('cases', 'The cases that explain it', ...cases),
      ...clients.filter(({ traffic }) => traffic.length > 0).map((client) => clientDetails(check, client)),
    ],
    tests: testCasesOf(check, gate),
  };
}

/** How a check differs from the baseline in `file`. */
export function presentCheckGate({ fresh, gone }: CheckGate, file: string): Report {
  const where = ({ client, tool }: { client: string; tool: string | null }): string =>
    [client, tool].filter(Boolean).join(', ');
  const differs = fresh.length + gone.length > 0;
  return {
    blocks: [
      ...fresh.map((each) =>
        paragraph({ text: 'New: ', tone: 'bad' }, `${where(each)}: ${each.message} (${each.case})`),
      ),
      ...gone.map((each) => paragraph({ text: 'No longer found: ', tone: 'warning' }, `${where(each)} (${each.case})`)),
      paragraph(differs ? `This differs from ${file}. --update-baseline accepts it.` : `This matches ${file}.`),
    ],
  };
}
