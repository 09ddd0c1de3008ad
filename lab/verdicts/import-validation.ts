// What a result from elsewhere must meet. These checks find damage; a careful forgery passes them.
import { CLIENT_ID } from '../../clients/_shared/driver.ts';
import { asObject, asString, dig } from '../../fixture-server/protocol/json.ts';
import { markersIn } from '../cases/markers.ts';
import { fill } from '../cases/placeholders.ts';
import type { Definition } from '../cases/schema.ts';
import { eventsOf } from '../recording/events.ts';
import type { CurrentCases } from '../store/current-hashes.ts';
import { asDefinition, readDefinition } from '../store/definitions.ts';
import type { Incoming } from '../store/incoming.ts';
import type { ReadModel } from '../store/read-model.ts';
import type { Result } from '../store/result.ts';
import type { ParsedRecord } from '../store/scan.ts';
import { hashOfScreenshot, readScreenshot, screenshotProblem } from '../store/screenshots.ts';
import { clip } from '../util/text.ts';
import {
  areSameRules,
  differencesBetween,
  isSameVerdict,
  judgeAgain,
  newerObstacle,
  rulesFrom,
} from './judge-again.ts';

/** Two machines' clocks may differ by this much. */
const SKEW_MS = 5 * 60_000;

/** For the fields that become names of files. */
const NAME_CHARACTERS = 128;

/** What this lab's judge makes of a result's first verdict. */
interface Review {
  /** Whether the judge gives that very verdict, by the same rules. */
  reproduced: boolean;
  /** Set where a newer lab gave it. It is `unchecked` unless this lab's judge happens to agree. */
  newer?: { cause: string; unchecked: boolean };
}

/** What is stored beside a result. */
export interface Attachments extends Review {
  definition: Definition;
  screenshot?: Buffer;
}

function headProblem({ id, run, case: caseId, client, startedAt }: Result): string | undefined {
  // A folder with that ending would be taken for a run.
  if (!CLIENT_ID.test(client.id) || client.id.endsWith('.jsonl'))
    return `"${clip(client.id, 80)}" cannot be a client's id, which is up to 64 lower-case letters, digits, ".", "-" and "_"`;
  const [long] = Object.entries({ id, run, case: caseId }).find(([, name]) => name.length > NAME_CHARACTERS) ?? [];
  if (long) return `its ${long} is longer than ${NAME_CHARACTERS} characters`;
  return Date.parse(startedAt) > Date.now() + SKEW_MS ? `it started in the future, at ${startedAt}` : undefined;
}

function markerProblem({ nonce, secret, status, traffic }: Result, { test }: Definition): string | undefined {
  if (secret === null) return status === 'test-failed' ? undefined : 'it has no secret to check its markers with';
  const known = new Set(markersIn(JSON.stringify(fill(test, { nonce, secret }))));
  for (const { from, text, seq } of eventsOf(traffic, 'message')) {
    for (const found of markersIn(text)) {
      // The server may quote a client, as in an error about a name that a model got wrong.
      if (from === 'client') known.add(found);
      else if (!known.has(found))
        return `the marker ${found}, which the server sent in event ${seq}, does not derive from its secret and nonce`;
    }
  }
  return undefined;
}

/** A verdict of older rules, or one that its sender has corrected, is judged again once it is stored. */
function review(
  { record: result, newer }: ParsedRecord<Result>,
  definition: Definition,
  corrected: boolean,
): Review | string {
  const rules = rulesFrom(definition);
  if ('cannot' in rules) return { reproduced: false, newer: { cause: rules.cannot, unchecked: true } };
  const again = judgeAgain(result, rules);
  const obstacle = newerObstacle(result, newer);
  if (obstacle) {
    const agrees = 'verdict' in again && again.verdict.status === result.status;
    return { reproduced: false, newer: { cause: obstacle.cannot, unchecked: !agrees } };
  }
  if ('cannot' in again) return `it cannot be judged again: ${again.cannot}`;
  if (!areSameRules(result, rules) || corrected) return { reproduced: false };
  const differences = differencesBetween(result, again.verdict);
  if (differences.length > 0) return `its recording gives ${differences.join('; ')}`;
  return { reproduced: isSameVerdict(result, again.verdict) && again.notApplicable === undefined };
}

/** Decides whether results may join one results folder. */
export class ImportValidator {
  readonly #results: string;
  readonly #cases: CurrentCases;

  constructor({ folder, cases }: ReadModel) {
    this.#results = folder;
    this.#cases = cases;
  }

  /** What to store beside a result that holds, or in words why it does not. Its digest is checked already. */
  examine(sent: ParsedRecord<Result>, incoming: Incoming, corrected: boolean): Attachments | string {
    const result = sent.record;
    const definition = headProblem(result) ?? this.definition(result, incoming);
    if (typeof definition === 'string') return definition;
    const reviewed = markerProblem(result, definition) ?? review(sent, definition, corrected);
    if (typeof reviewed === 'string') return reviewed;
    if (result.screenshot === undefined) return { ...reviewed, definition };
    const screenshot = this.#screenshot(result.screenshot, incoming);
    return typeof screenshot === 'string' ? screenshot : { ...reviewed, definition, screenshot };
  }

  /** The hash does not cover a case's prose, so the lab's own comes first. */
  definition(
    { case: id, caseHash }: Pick<Result, 'case' | 'caseHash'>,
    { cases = [], folders }: Incoming,
  ): Definition | string {
    const current = this.#cases.get(id)?.definition;
    const own = current?.hash === caseHash ? current : readDefinition(this.#results, id, caseHash);
    if (own) return own;
    // On macOS and Windows its definition would overwrite the other's.
    const twin = this.#cases.ids().find((each) => each !== id && each.toLowerCase() === id.toLowerCase());
    if (twin) return `its case, ${id}, differs from ${twin} only in capitals`;
    const sent = cases.filter((each) => asObject(each).id === id && asObject(each).hash === caseHash);
    const sound = [
      ...sent.map((each) => asDefinition(each, id, caseHash)),
      ...folders.map((folder) => readDefinition(folder, id, caseHash)),
    ].find(Boolean);
    if (sound) return sound;
    return sent.length > 0
      ? `the definition of its case, ${id}, is malformed or does not match its hash`
      : `no definition of its case, ${id}, has the hash ${caseHash.slice(0, 12)}. Import its whole results folder, or give --cases`;
  }

  #screenshot(hash: string, { screenshots, folders }: Incoming): Buffer | string {
    const sent = asString(dig(screenshots, hash));
    const bytes =
      sent === undefined
        ? [this.#results, ...folders].map((folder) => readScreenshot(folder, hash)).find(Boolean)
        : Buffer.from(sent, 'base64');
    if (!bytes || hashOfScreenshot(bytes) !== hash) return `its screenshot, ${hash}.png, is missing or changed`;
    const problem = screenshotProblem(bytes);
    return problem ? `its screenshot cannot be kept: ${problem}` : bytes;
  }
}
