// Whether a baseline can fail a run at all. One that cannot would pass a broken client for ever.
import { TRANSPORTS } from '../../../fixture-server/protocol/revisions.ts';
import { defaults } from '../../drivers/load.ts';
import { JUDGE_VERSION } from '../../judge/versions.ts';
import { groupBy } from '../../util/collections.ts';
import { suggestion } from '../../util/errors.ts';
import { clip } from '../../util/text.ts';
import { type Baseline, type BaselineKey, entriesOf, expectationAt, pathOf } from './baseline.ts';
import { hasChanged, type Tests } from './excuses.ts';
import { isVerdict, unproven } from './working.ts';

export interface PlannedCell extends BaselineKey {
  caseHash: string;
}

/** Leaves room for the advice, since the Markdown summary cuts a long problem short. */
const LIST_CHARACTERS = 150;

const UPDATE = 'run with --update-baseline, review the file and commit it';

function byClient<T extends BaselineKey>(cells: T[]): Map<string, [T, ...T[]]> {
  return groupBy(cells, (cell) => pathOf(cell)[0]);
}

function comparedNothing(client: string, why: string): string {
  return `The gate compared no judged cell of ${client}: ${why}`;
}

function whyNoEntry(client: string, { clients }: Baseline, running: string[]): string {
  const held = Object.keys(clients ?? {}).filter((id) => Object.keys(clients?.[id] ?? {}).length > 0);
  if (held.length === 0) return `the baseline is empty. To fill it, ${UPDATE}.`;
  const list = clip(held.map((id) => `"${id}"`).join(', '), LIST_CHARACTERS);
  const unused = held.filter((id) => !running.includes(id));
  return `the baseline has no entry for it, only for ${list}.${suggestion(client, unused)} If the client was renamed, rename it in the baseline too. If it is new, ${UPDATE}.`;
}

/** Why none of one client's cells has an entry to be compared with, if none has. */
function whyNothingBinds(cells: PlannedCell[], baseline: Baseline, platform: string, tests: Tests): string | undefined {
  const entries = cells.flatMap((cell) => {
    const expected = expectationAt(baseline, cell, platform);
    return expected ? [{ cell, expected }] : [];
  });
  if (entries.length === 0) return `the baseline has none of the chosen cases and transports. To add them, ${UPDATE}.`;
  const verdicts = entries.filter(({ expected }) => isVerdict(expected.status));
  if (verdicts.length === 0)
    return `its entries for the chosen cases only excuse failed tests. Add a case that can be judged, such as ${defaults().baseline}, or mend the client; then ${UPDATE}.`;
  if (verdicts.every(({ cell, expected }) => hasChanged(cell, expected, baseline, tests)))
    return `every chosen case that the baseline has a verdict for has changed, or is judged differently now. To renew them, ${UPDATE}.`;
  return undefined;
}

/** The transports of one client's cells on which the baseline excuses a client that never worked. */
function excusedTransports(cells: [BaselineKey, ...BaselineKey[]], baseline: Baseline, platform: string): string[] {
  const [first] = cells;
  const transports = TRANSPORTS.filter((transport) => cells.some((cell) => cell.transport === transport));
  const entries = Object.keys(entriesOf(baseline, first)).flatMap((id) =>
    transports.flatMap((transport) => {
      const place = { client: first.client, profile: first.profile, case: id, transport };
      const expected = expectationAt(baseline, place, platform);
      return expected ? [{ ...place, status: expected.status }] : [];
    }),
  );
  return unproven(entries).map(({ client, transport, triedPlainCall }) => {
    const failed = triedPlainCall ? `a failed ${defaults().baseline}` : 'failed tests and holds no verdict';
    return `For ${client} on ${transport} the baseline only excuses ${failed}, so it would pass a client that does not work. Leave that transport out, or mend the client and then ${UPDATE}.`;
  });
}

/** What keeps a baseline from guarding these cells. It needs no result, so every shard of a run finds the same. */
export function baselineProblems(cells: PlannedCell[], baseline: Baseline, platform: string, tests: Tests): string[] {
  const { judge = JUDGE_VERSION } = baseline;
  if (judge > JUDGE_VERSION)
    return [
      `The baseline is from judge ${judge}, and this mcp-lab has judge ${JUDGE_VERSION}, so nothing was compared. Upgrade mcp-lab; or, to stay with this one, ${UPDATE}.`,
    ];
  const clients = byClient(cells);
  return [...clients].flatMap(([client, own]) => {
    if (Object.keys(entriesOf(baseline, own[0])).length === 0)
      return [comparedNothing(client, whyNoEntry(client, baseline, [...clients.keys()]))];
    const excused = excusedTransports(own, baseline, platform);
    if (excused.length > 0) return excused;
    const why = whyNothingBinds(own, baseline, platform, tests);
    return why === undefined ? [] : [comparedNothing(client, why)];
  });
}

/** For a whole run whose baseline is sound: the clients of which it still compared nothing. */
export function uncomparedClients<Cell extends BaselineKey>(
  cells: Cell[],
  wasCompared: (cell: Cell) => boolean,
): string[] {
  const why = `each cell that the baseline has a verdict for no longer applies, or is marked as flaky and could not be judged. Mend the client, or ${UPDATE}.`;
  return [...byClient(cells)].filter(([, own]) => !own.some(wasCompared)).map(([id]) => comparedNothing(id, why));
}
