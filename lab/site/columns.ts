import { TRANSPORTS } from '../../fixture-server/protocol/revisions.ts';
import { DEFAULT_PROFILE } from '../drivers/load.ts';
import type { Cell } from '../store/cells.ts';
import { preferOwn } from '../store/own.ts';
import type { Summary } from '../store/result.ts';
import { groupBy } from '../util/collections.ts';
import { compareText, systemName } from '../util/text.ts';
import { compareVersions, isLocalBuild } from '../util/versions.ts';

/** One version of a client in one setting. Its cells are never blended with another column's. */
export interface Column {
  /** Undefined in the one column of a client that has no result. */
  version?: string | undefined;
  /** Set where the version is an old release. */
  newestRelease?: string | undefined;
  profile: string;
  /** What sets it apart from the client's other columns, besides the version. */
  setting: string;
  /** The day of its latest test. */
  date?: string | undefined;
  /** Whether it is a release, with the client's default settings. */
  usual: boolean;
  /** Whether someone else ran it. */
  submitted?: boolean | undefined;
  /** The earlier versions in the same setting, newest first. */
  earlier: Column[];
  /** How many later versions there are in the same setting. */
  age: number;
  /** By case, a cell for each transport. */
  cells: Map<string, Cell[]>;
}

function isLive({ model, surface }: Summary): boolean {
  return model.mode === 'live' && surface !== 'operator';
}

/** In words, all that is not the usual: headless on Linux, with default settings and no real model. */
export function settingOf(result: Summary): string {
  const { profile, surface, platform, operator, model, submitted } = result;
  const words = [
    profile !== DEFAULT_PROFILE && `profile ${profile}`,
    surface !== 'headless' && surface,
    platform.os !== 'linux' && systemName(platform.os),
    isLive(result) && 'live model',
    operator?.plan !== undefined && `${operator.plan}, ${model.name}`,
    submitted && `sent by ${submitted.by}`,
  ];
  return words.filter(Boolean).join(', ');
}

function columnOf(cells: [Cell, ...Cell[]]): Column {
  const [first] = cells;
  const ordered = cells.toSorted((a, b) => TRANSPORTS.indexOf(a.transport) - TRANSPORTS.indexOf(b.transport));
  return {
    version: first.client.version,
    newestRelease: first.newestRelease,
    profile: first.profile,
    setting: settingOf(first),
    date: cells
      .map(({ startedAt }) => startedAt.slice(0, 10))
      .sort()
      .at(-1),
    usual: first.profile === DEFAULT_PROFILE && !isLive(first) && !isLocalBuild(first.client.version),
    submitted: first.submitted !== undefined,
    earlier: [],
    age: 0,
    cells: groupBy(ordered, (cell) => cell.case),
  };
}

/** One client's columns. The first is the one that stands for it: its latest release, as it comes. */
export function columnsOf(cells: Cell[]): [Column, ...Column[]] {
  const settings = groupBy(cells, (cell) => `${settingOf(cell)} ${isLocalBuild(cell.client.version)}`);
  const lines = [...settings.values()].map((line) => {
    const columns = [...groupBy(line, ({ client }) => client.version)]
      .sort(([a], [b]) => compareVersions(b, a))
      .map(([, own]) => columnOf(own));
    for (const [age, column] of columns.entries()) Object.assign(column, { age, earlier: columns.slice(age + 1) });
    return columns;
  });
  const untested: Column = {
    profile: DEFAULT_PROFILE,
    setting: '',
    usual: true,
    earlier: [],
    age: 0,
    cells: new Map(),
  };
  const all = lines.flat();
  const counted = preferOwn(all);
  // What someone sent never stands for a client that the lab has run.
  for (const column of all) column.usual &&= counted.includes(column);
  const [first = untested, ...rest] = all.sort(
    (a, b) =>
      Number(a.submitted) - Number(b.submitted) ||
      Number(b.usual) - Number(a.usual) ||
      compareText(a.setting, b.setting) ||
      a.age - b.age,
  );
  // A client that was only ever run in an unusual way is shown that way.
  first.usual = true;
  return [first, ...rest];
}
