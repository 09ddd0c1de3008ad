import { type Document, isMap, isScalar, type YAMLMap } from 'yaml';
import { defaults } from '../../drivers/load.ts';
import { isLabsOwn } from '../../judge/verdict.ts';
import { JUDGE_VERSION } from '../../judge/versions.ts';
import { commentsIn, editBaselineFile } from '../../report/baseline.ts';
import { directionOf } from '../../store/changes.ts';
import { compareText } from '../../util/text.ts';
import type { RunReport } from '../run.ts';
import { type Baseline, type Expectation, entryAt, expectationAt, pathOf, readBaseline } from './baseline.ts';
import { hashesOf, judgedOtherwise, type Tests } from './excuses.ts';
import { type Checked, cellsOfRun, limitIn } from './gate.ts';

const PREAMBLE =
  ' What the client is expected to do. "mcp-lab run --update-baseline" rewrites this file,\n and keeps comments and each entry\'s "reason" and "flaky".';

/** Matches no case, so that an entry which another judge decided counts as changed until it is run again. */
const OUTDATED = 'outdated';

const WRITTEN_FIELDS = ['status', 'limit', 'hash', 'judging'];

/** A limit that moved within its noise is left as it is, so that the file does not change at every update. */
function fieldsOf(
  cell: Checked,
  old: Expectation | undefined,
  tests: Tests,
): Pick<Expectation, 'status' | 'limit' | 'hash' | 'judging'> {
  const { result } = cell;
  const hashes = hashesOf(cell, tests);
  if (!result) return { status: 'test-failed', limit: undefined, ...hashes };
  const { status, measurement } = result;
  const was = measurement && old?.limit !== undefined ? { ...measurement, value: old.limit } : undefined;
  const limit = was && !directionOf({ status, measurement: was }, result) ? was.value : limitIn(result);
  return { status, limit, ...hashes };
}

function pairAt(map: YAMLMap, key: string | undefined): YAMLMap['items'][number] | undefined {
  return map.items.find((item) => String(item.key) === key);
}

/** Whether an entry holds only what an update wrote for one system, so that nothing is lost with it. */
function isBare(document: Document, path: string[]): boolean {
  const { key, value } = pairAt(mapAt(document, path.slice(0, -1)), path.at(-1)) ?? {};
  const plain = isMap(value) && value.items.every((item) => WRITTEN_FIELDS.includes(String(item.key)));
  return plain && commentsIn(key, value).length === 0;
}

/** The map at a path, made if need be. A new key goes to its place in the order, and the others stay where they are. */
function mapAt(document: Document, path: string[]): YAMLMap {
  let map = document.contents as YAMLMap;
  for (const [depth, key] of path.entries()) {
    if (!isMap(map.get(key))) {
      const child = document.createNode({});
      child.flow = depth >= 3;
      child.commentBefore = commentsIn(map.get(key, true)).join('\n') || null;
      const later =
        depth > 0 && depth < 4 && !map.has(key)
          ? map.items.findIndex((item) => compareText(String(item.key), key) > 0)
          : -1;
      if (later === -1) map.set(key, child);
      else map.items.splice(later, 0, document.createPair(key, child));
      if (depth < 3) map.flow = false;
    }
    map = map.get(key) as YAMLMap;
  }
  return map;
}

function write(entry: YAMLMap, fields: Partial<Expectation>): void {
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) entry.set(name, value);
    else {
      const pair = pairAt(entry, name);
      entry.comment = [entry.comment, ...commentsIn(pair?.key, pair?.value)].filter(Boolean).join('\n') || null;
      entry.delete(name);
    }
  }
}

function outdate(node: unknown): void {
  if (!isMap(node)) return;
  if (isScalar(node.get('hash', true))) node.set('hash', OUTDATED);
  for (const { value } of node.items) outdate(value);
}

/** The file is about to name today's judge, which must not vouch for the entries that it might decide otherwise. */
function outdateJudgedOtherwise(document: Document, baseline: Baseline, tests: Tests): void {
  const clients = document.get('clients');
  for (const { value: cases } of isMap(clients) ? clients.items : []) {
    for (const { key, value } of isMap(cases) ? cases.items : []) {
      if (judgedOtherwise(baseline, tests.get(String(key)))) outdate(value);
    }
  }
}

function writeRun(document: Document, baseline: Baseline, report: RunReport, platform: string, tests: Tests): void {
  outdateJudgedOtherwise(document, baseline, tests);
  const home = baseline.platform ?? platform;
  for (const [name, value] of Object.entries({ formatVersion: 1, judge: JUDGE_VERSION, platform: home }))
    document.set(name, value);

  const plainCall = defaults().baseline;
  // A cell that was not reached is excused like a failed test, unless the fault may be the lab's.
  const labFailed = report.results.some(({ cause }) => isLabsOwn(cause));
  for (const cell of cellsOfRun(report)) {
    const path = ['clients', ...pathOf(cell)];
    const { general, own } = entryAt(baseline, cell, platform);
    const { result } = cell;
    const old = expectationAt(baseline, cell, platform);
    if (!result && cell.absence !== undefined) {
      // It no longer applies. The entry goes, unless it holds for another system too or someone wrote in it.
      if (!old) continue;
      if (platform === home && isBare(document, path)) document.deleteIn(path);
      else
        write(mapAt(document, own || platform !== home ? [...path, platform] : path), {
          status: old.status,
          hash: OUTDATED,
        });
      continue;
    }
    if (result ? isLabsOwn(result.cause) : !old || labFailed) continue;
    // No gate passes while the plain tool call is excused, so that entry takes its verdict even where it is flaky.
    const excusesPlainCall = cell.case === plainCall && old?.status === 'test-failed';
    const fields = {
      ...fieldsOf(cell, old, tests),
      ...(old?.flaky && !excusesPlainCall && { status: old.status, limit: old.limit }),
    };
    const asGeneral = general && Object.entries(fields).every(([name, value]) => general[name as 'status'] === value);
    if (!general || (platform === home && !own)) write(mapAt(document, path), fields);
    else if (!asGeneral || (own && !isBare(document, [...path, platform])))
      write(mapAt(document, [...path, platform]), fields);
    else if (own) document.deleteIn([...path, platform]);
  }
}

/**
 * Writes what a run found into a baseline. Cells that it did not run, and all that people wrote, stay.
 * @param tests The cases that ran and, where the baseline is another judge's, the others that it names.
 */
export function updateBaseline(
  file: string,
  report: RunReport,
  platform: string = process.platform,
  tests: Tests = new Map(),
): void {
  const baseline = readBaseline(file, true);
  editBaselineFile(file, (document) => writeRun(document, baseline, report, platform, tests), PREAMBLE);
}
