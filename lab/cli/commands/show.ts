import type { StepResult } from '../../judge/verdict.ts';
import { type FoundResult, findResult } from '../../publish/queries.ts';
import { describeEvent } from '../../recording/describe.ts';
import {
  bold,
  dim,
  padding,
  print,
  printJson,
  printTable,
  type Span,
  safe,
  signed,
  warn,
} from '../../report/terminal.ts';
import { breachInWords, NO_BREACH } from '../../report/wording.ts';
import { DEFAULT_RESULTS, screenshotFile } from '../../store/layout.ts';
import { clip } from '../../util/text.ts';
import { type CommonFlags, storeOptions } from '../answer.ts';
import { statusSpan } from '../status.ts';

interface Flags extends CommonFlags {
  full?: boolean;
}

/** What the timeline's first columns take. */
const GUTTER = 36;

function printFacts({ result, summary, earlierVerdicts, definition, retraction }: FoundResult, results: string): void {
  const { client, platform, model, protocolVersion, offeredVersion, operator, submitted } = result;
  print(statusSpan(result), '  ', bold(result.case), definition ? `: ${definition.title}` : '');
  if (result.reason) print(result.reason);
  if (result.brokenRule) print(`${breachInWords(result)} ${result.brokenRule.url}`);
  else if (result.breach === null && (result.status === 'partial' || result.status === 'unsupported')) print(NO_BREACH);
  if (retraction) print({ text: `Retracted on ${retraction.at.slice(0, 10)}: `, colour: 'red' }, retraction.reason);
  if (summary.stale) print({ text: 'Stale. ', colour: 'yellow' }, summary.staleReason ?? '');
  if (summary.notApplicable) print({ text: 'Does not apply. ', colour: 'yellow' }, summary.notApplicable);
  if (summary.newer)
    print({ text: 'From a newer lab. ', colour: 'yellow' }, `It holds ${summary.newer.join(' and ')}.`);
  if (summary.correctedAt) print(bold(`Corrected on ${summary.correctedAt.slice(0, 10)}. `), 'Its earlier verdicts:');
  for (const { at, status, breach, reason } of earlierVerdicts)
    print(`  ${at.slice(0, 10)}  `, statusSpan({ status, breach }), `  ${reason ?? ''}`);
  print();
  const offered = offeredVersion && offeredVersion !== protocolVersion ? ` (first offered: ${offeredVersion})` : '';
  const facts: [string, string | null | undefined][] = [
    ['Client', `${client.name} ${client.version}, ${result.surface}, profile ${result.profile}`],
    ['Protocol', `${protocolVersion ?? 'none agreed'} on ${result.transport}${offered}`],
    ['Model', model.name ? `${model.mode} (${model.name})` : 'not used'],
    ['System', `${platform.os} ${platform.arch}, ${result.sealed ? 'sealed (loopback only)' : 'not sealed'}`],
    ['Result', `${result.id}, ${result.startedAt}, ${result.durationMs} ms, lab ${result.labVersion}`],
    ['Operator', operator && [operator.name, operator.plan && `plan ${operator.plan}`].filter(Boolean).join(', ')],
    ['Sent by', submitted && `${submitted.by}, imported on ${submitted.at.slice(0, 10)}. The lab did not run it.`],
    ['Screenshot', result.screenshot && screenshotFile(results, result.screenshot)],
    ['Measured', result.measurement?.text],
    [
      'Markers',
      result.markers &&
        Object.entries(result.markers)
          .map(([label, arrived]) => `${arrived ? '✓' : '✗'} ${label}`)
          .join('  '),
    ],
    ['Declared', result.declaredButFailed && `${result.declaredButFailed}, but it did not work`],
    ['Application', result.byApplication],
    ['Case hash', result.caseHash],
    ['Nonce', result.nonce],
    ['Spec', definition && `${definition.spec.url} (${definition.spec.level})`],
    ['Answer', result.answer && clip(result.answer, 200)],
    ['Model said', result.modelAnswer && clip(result.modelAnswer, 200)],
  ];
  printTable(facts.flatMap(([name, value]) => (value ? [[dim(name), value]] : [])));
}

export function printStep({ role, text, met, proof, evidence, detail }: StepResult): void {
  const facts = [detail, evidence, proof.map((seq) => `[${seq}]`).join(' ')].filter(Boolean);
  print(signed(met ? 'good' : 'bad'), ` ${role}`, padding([role], 7), `${text}  `, dim(facts.join(', ')));
}

function printSection(title: string, lines: string[] = []): void {
  if (lines.length === 0) return;
  print();
  print(bold(title));
  for (const line of lines) print(line);
}

function printRemarks({ result: { schema, caveats, lint } }: FoundResult): void {
  if (schema?.differences.length) {
    const changes = schema.differences.map(({ path, change }) => `${path}: ${change}`);
    printSection('Schema', [
      ...changes,
      `sent:    ${JSON.stringify(schema.sent)}`,
      `offered: ${JSON.stringify(schema.offered)}`,
    ]);
  }
  printSection(
    'Caveats',
    caveats?.map(({ seq, detail, source }) => `[${seq}] ${detail} ${source}`),
  );
  printSection(
    'Wire lint',
    lint?.map(({ seq, rule, detail }) => `[${seq}] ${rule}: ${detail}`),
  );
}

function printTimeline({ result }: FoundResult, full: boolean): void {
  const proving = new Set(result.steps.flatMap(({ met, proof }) => (met ? proof : [])));
  const room = full ? Number.POSITIVE_INFINITY : Math.max(60, (process.stdout.columns || 200) - GUTTER);
  printTable(
    result.traffic.map((event): Span[] => {
      const [who, what] = describeEvent(event, full);
      const proves = proving.has(event.seq);
      const text = clip(safe(what), room);
      return [
        `${proves ? '✓' : ' '} [${event.seq}]`,
        dim(`${Math.round(event.ms)} ms`.padStart(8)),
        who,
        proves ? bold(text) : text,
      ];
    }),
  );
}

export function showCommand(id: string, { full = false, ...flags }: Flags): void {
  const found = findResult(id, storeOptions(flags));
  if (flags.json) {
    printJson(found.stored);
    if (found.summary.correctedAt)
      warn(`This is the line as it is stored. Its verdict was corrected, and is now ${found.result.status}.`);
    if (found.retraction) warn(`This result is retracted: ${found.retraction.reason}`);
    return;
  }
  printFacts(found, flags.results ?? DEFAULT_RESULTS);
  print();
  print(bold('Steps'));
  found.result.steps.forEach(printStep);
  printRemarks(found);
  print();
  print(bold('Timeline'));
  printTimeline(found, full);
}
