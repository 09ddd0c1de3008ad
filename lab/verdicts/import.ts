import type { z } from 'zod';
import { asObject, asString, dig, tryParse } from '../../fixture-server/protocol/json.ts';
import type { Definition } from '../cases/schema.ts';
import { experimentHash } from '../catalogue/hashes.ts';
import { appendRecords, type Correction, correctionSchema, equivalenceSchema, inOrder } from '../store/amendments.ts';
import { storeDefinition } from '../store/definitions.ts';
import { type Incoming, type IncomingLine, openIncoming } from '../store/incoming.ts';
import { EQUIVALENCES, RETRACTIONS, runFile, VERDICTS } from '../store/layout.ts';
import { ReadModel } from '../store/read-model.ts';
import {
  originalDigest,
  type Result,
  resultSchema,
  retractionSchema,
  type Summary,
  summarise,
  withDigest,
} from '../store/result.ts';
import { allResults, readRecord } from '../store/scan.ts';
import { storeScreenshot } from '../store/screenshots.ts';
import { replaceFile } from '../system/files.ts';
import { groupBy } from '../util/collections.ts';
import { digestOf } from '../util/digest.ts';
import { messageOf, UsageError } from '../util/errors.ts';
import { clip } from '../util/text.ts';
import { type Attachments, ImportValidator } from './import-validation.ts';
import type { StoreOptions } from './open.ts';
import { type OpenedResults, openResults } from './open.ts';
import { rejudgeSome, type ToRejudge } from './rejudge.ts';

const UNNAMED = 'an unnamed sender';
const SENDER_CHARACTERS = 80;

export interface ImportOptions extends StoreOptions {
  /** A folder of the user's own cases. */
  casesDir?: string | undefined;
  /** It has no effect on an import. */
  recentResults?: number | undefined;
  /** Who sent the results, in place of the name that they give. */
  from?: string | undefined;
  /** They are from the lab's own machines: they are stored as they are, with the records that amend them. */
  own?: boolean | undefined;
}

export interface Refusal {
  /** The file, and the line or the place in its list. */
  at: string;
  /** The result's id, where it could be read. */
  id?: string | undefined;
  cause: string;
}

export interface ImportReport {
  /** With their latest verdicts. */
  imported: Summary[];
  /** How many of those got another verdict from today's rules. */
  corrected: number;
  /** How many results were there already. */
  duplicates: number;
  /** How many retractions were taken in. */
  retractions: number;
  refused: Refusal[];
}

interface Admitted extends Attachments {
  summary: Summary;
  line: string;
}

/** What the folder holds of a result. */
interface Held {
  case: string;
  caseHash: string;
  digest: string;
  submitted: boolean;
}

function marked(result: Result, names: (string | undefined)[], unchecked: boolean): Result {
  const { digest: _digest, submitted, ...rest } = result;
  const name = [...names, submitted?.by, result.operator?.name].map((each) => each?.trim()).find(Boolean);
  const by = clip(name ?? UNNAMED, SENDER_CHARACTERS);
  const mark = { by, at: new Date().toISOString(), digest: originalDigest(result) };
  return withDigest({ ...rest, submitted: unchecked ? { ...mark, unchecked } : mark });
}

class Importer {
  readonly report: ImportReport = { imported: [], corrected: 0, duplicates: 0, retractions: 0, refused: [] };
  readonly #validator: ImportValidator;
  /** The results in the folder, by id. */
  readonly #held = new Map<string, Held>();
  #model: ReadModel;

  constructor(private readonly options: ImportOptions & OpenedResults) {
    const { results, onWarning, casesDir } = options;
    this.#model = new ReadModel(results, onWarning, casesDir);
    this.#validator = new ImportValidator(this.#model);
    for (const { result } of allResults(results, onWarning)) this.#hold(result);
  }

  take(incoming: Incoming): void {
    const { own, results, casesDir } = this.options;
    const retractions = this.#records(incoming.retractions, retractionSchema);
    const corrections = groupBy(
      inOrder(this.#records(incoming.corrections, correctionSchema)),
      (each) => each.corrects,
    );
    const withdrawn = new Set(own ? [] : retractions.map(({ retracts }) => retracts));
    const admitted = this.#each(incoming.results, (entry) => this.#admit(entry, incoming, withdrawn, corrections));
    this.#store(admitted);

    if (own) {
      const isNew = (id: string): boolean => this.#held.has(id) && !this.#model.retractions.has(id);
      const fresh = new Map(retractions.filter(({ retracts }) => isNew(retracts)).map((each) => [each.retracts, each]));
      appendRecords(results, RETRACTIONS, [...fresh.values()]);
      this.report.retractions += fresh.size;
      this.#storeEquivalences(incoming);
      this.#storeCorrections([...corrections.values()].flat(), incoming);
    }
    this.#judgeAgain(admitted, incoming, corrections);
    this.#model = new ReadModel(results, () => {}, casesDir);
    for (const { summary } of admitted) this.report.imported.push(this.#model.latestSummary(summary));
  }

  #records<T>(entries: IncomingLine[], schema: z.ZodType<T>): T[] {
    return this.#each(entries, ({ text }) => {
      const parsed = readRecord(text, schema);
      return typeof parsed === 'string' ? parsed : [parsed.record];
    });
  }

  #storeEquivalences(incoming: Incoming): void {
    const { results } = this.options;
    const known = new Set(this.#model.equivalences.map(({ digest }) => digest));
    const sent = this.#records(incoming.equivalences, equivalenceSchema);
    appendRecords(
      results,
      EQUIVALENCES,
      sent.filter(({ digest }) => !known.has(digest)),
    );
    this.#model = new ReadModel(results, () => {}, this.options.casesDir);
  }

  #storeCorrections(corrections: Correction[], incoming: Incoming): void {
    const fresh = corrections.filter((correction) => {
      const isKnown = this.#model.correctionsOf(correction.corrects).some(({ digest }) => digest === correction.digest);
      const definition = isKnown ? undefined : this.#definitionUsedBy(correction, incoming);
      if (definition) storeDefinition(this.options.results, definition);
      return definition !== undefined;
    });
    appendRecords(this.options.results, VERDICTS, fresh);
  }

  /** Undefined unless the correction is for a recording that is here, and by a case of the same experiment. */
  #definitionUsedBy({ corrects, resultDigest, caseHash }: Correction, incoming: Incoming): Definition | undefined {
    const held = this.#held.get(corrects);
    if (held?.digest !== resultDigest) return undefined;
    const definition = this.#validator.definition({ case: held.case, caseHash }, incoming);
    if (typeof definition === 'string') return undefined;
    const fits = this.#model.hashes.same(this.#model.experimentOf(held), experimentHash(definition.test));
    return fits ? definition : undefined;
  }

  /** A stranger's correction is never stored. It only says which form of a case of their own is the latest. */
  #judgeAgain(admitted: Admitted[], incoming: Incoming, corrections: Map<string, Correction[]>): void {
    const open = admitted.filter(({ reproduced, summary }) => {
      const current = this.#model.cases.get(summary.case)?.definition.hash ?? summary.caseHash;
      return !reproduced || current !== summary.caseHash;
    });
    if (open.length === 0) return;
    const results = open.map(({ line, summary }): ToRejudge => {
      const correction = corrections.get(summary.id)?.at(-1);
      const definition = correction && this.#definitionUsedBy(correction, incoming);
      return { result: JSON.parse(line), newer: summary.newer ?? [], definition };
    });
    this.report.corrected += rejudgeSome(results, { ...this.options, onWarning: undefined }).corrected.length;
  }

  /** `read` gives what to keep of an entry, or in words why it is refused. */
  #each<T>(entries: IncomingLine[], read: (entry: IncomingLine) => T[] | string): T[] {
    return entries.flatMap((entry) => {
      let outcome: T[] | string;
      try {
        outcome = read(entry);
      } catch (error) {
        // Such as data nested too deep to walk. One result must not stop the rest.
        outcome = `it cannot be checked: ${messageOf(error)}`;
      }
      if (typeof outcome !== 'string') return outcome;
      this.report.refused.push({ at: entry.at, id: asString(asObject(tryParse(entry.text)).id), cause: outcome });
      return [];
    });
  }

  #admit(
    { at, text }: IncomingLine,
    incoming: Incoming,
    withdrawn: Set<string>,
    corrections: Map<string, Correction[]>,
  ): Admitted[] | string {
    const { own, from, onWarning } = this.options;
    const parsed = readRecord(text, resultSchema, { name: 'it' });
    if (typeof parsed === 'string') return this.#abridged(tryParse(text)) ?? parsed;
    const sent = parsed.record;
    const held = this.#held.get(sent.id);
    if (held && held.digest !== originalDigest(sent)) return 'another result already has this id';
    if (withdrawn.has(sent.id) && !this.#model.retractions.has(sent.id)) {
      const then = held ? 'It is here already; "mcp-lab retract" withdraws it.' : 'It is left out.';
      onWarning(`${at}: its sender has retracted result ${sent.id}. ${then}`);
      if (!held) return [];
    }
    // The lab's own original still joins a submitted copy of it, and then counts in its place.
    if (held && !(own && held.submitted && !sent.submitted)) {
      this.report.duplicates++;
      return [];
    }
    const attachments = this.#validator.examine(parsed, incoming, corrections.has(sent.id));
    if (typeof attachments === 'string') return attachments;
    const unchecked = attachments.newer?.unchecked === true;
    if (attachments.newer) {
      const then = unchecked && !own ? 'It is kept, and fills no cell until a newer lab judges it.' : 'It is kept.';
      onWarning(`${at}: result ${sent.id} is from a newer lab: ${attachments.newer.cause}. ${then}`);
    }
    const result = own ? sent : marked(sent, [from, incoming.sender], unchecked);
    this.#hold(result);
    return [{ ...attachments, summary: summarise(result, parsed.newer), line: own ? text : JSON.stringify(result) }];
  }

  /** An abridged result cannot be checked, so it is refused unless its whole is here. Undefined for any other. */
  #abridged(value: unknown): [] | string | undefined {
    const archive = asString(dig(value, 'abridged', 'archive'));
    if (archive === undefined) return undefined;
    const digest = dig(value, 'submitted', 'digest') ?? dig(value, 'digest');
    const held = this.#held.get(asString(dig(value, 'id')) ?? '');
    if (!held || held.digest !== digest)
      return `its traffic is abridged. Import it with ${clip(archive, 200)} beside it, or from "export --full"`;
    this.report.duplicates++;
    return [];
  }

  #hold(result: Result): void {
    const { id, caseHash, submitted } = result;
    this.#held.set(id, {
      case: result.case,
      caseHash,
      digest: originalDigest(result),
      submitted: submitted !== undefined,
    });
  }

  /** A run's file appears whole, after all that it refers to, and under a name that no other content has. */
  #store(admitted: Admitted[]): void {
    const { results } = this.options;
    for (const run of groupBy(admitted, ({ summary }) => `${summary.client.id} ${summary.run}`).values()) {
      for (const { definition, screenshot } of run) {
        storeDefinition(results, definition);
        if (screenshot) storeScreenshot(results, screenshot);
      }
      const [{ summary }] = run;
      const lines = run.map(({ line }) => `${line}\n`);
      replaceFile(runFile(results, summary.client.id, `import-${summary.run}-${digestOf(lines).slice(0, 12)}`), lines);
    }
  }
}

/**
 * Takes in the results that hold, and reports the rest. It is safe to repeat or interrupt.
 * @throws UsageError, before anything is stored, where a file cannot be read or is no file of results.
 */
export function importResults(files: string[], options: ImportOptions = {}): ImportReport {
  if (options.from?.trim() === '') throw new UsageError('The name of the sender is empty.');
  if (options.own && options.from !== undefined)
    throw new UsageError("--own and --from do not go together: the lab's own results have no sender.");
  const opened = openResults(options);
  const incoming = files.map((file) => openIncoming(file, opened.onWarning));
  const importer = new Importer({ ...options, ...opened });
  for (const each of incoming) importer.take(each);
  return importer.report;
}
