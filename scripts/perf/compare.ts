import { thousands } from '../../lab/util/text.ts';

/** `cost` is the most that the first side may take, in multiples of the second. `speed` is how many times as fast it must be. */
export type RatioTarget = { cost: number } | { speed: number };

/** Two ways to do the same work. Each gives the milliseconds that it took. */
export interface TimedComparison {
  name: string;
  target: RatioTarget;
  rounds: number;
  /** Rounds that are not counted. */
  warmUp?: number;
  lab(): Promise<number>;
  bare(): Promise<number>;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)] ?? Number.NaN;
}

export function megabytes(bytes: number): string {
  return `${thousands(Math.round(bytes / 1e6))} MB`;
}

/** Prints whether a target is met. A miss sets the exit status. */
export function conclude(finding: string, met: boolean): void {
  console.log(`  ${finding}: ${met ? 'met' : 'MISSED'}.`);
  if (!met) process.exitCode = 1;
}

/** The two sides take turns at going first, so that a machine's drift falls on both. */
export async function inTurns<T>(
  sides: Record<'lab' | 'bare', () => Promise<T>>,
  rounds: number,
  warmUp: number,
): Promise<Record<'lab' | 'bare', T[]>> {
  const taken = { lab: [] as T[], bare: [] as T[] };
  for (let round = -warmUp; round < rounds; round++) {
    for (const side of round % 2 ? (['lab', 'bare'] as const) : (['bare', 'lab'] as const)) {
      const value = await sides[side]();
      if (round >= 0) taken[side].push(value);
    }
  }
  return taken;
}

/** Holds the median of the rounds' ratios to the target. */
export function reportRatio(lab: number[], bare: number[], target: RatioTarget, unit: string): void {
  const costs = lab.map((value, round) => value / (bare[round] ?? Number.NaN));
  const ratios = 'cost' in target ? costs : costs.map((cost) => 1 / cost);
  const median = quantile(ratios, 0.5);
  const [spread, share] = ratios.length < 8 ? ['range', 0] : ['quartiles', 0.25];
  const ends = [share, 1 - share].map((each) => quantile(ratios, each).toFixed(2)).join(' to ');
  const sides = [lab, bare].map((each) => `${thousands(Math.round(quantile(each, 0.5)))} ${unit}`).join(' against ');
  const figure = `${median.toFixed(2)}× (${spread} ${ends}; ${sides}; ${ratios.length} rounds)`;
  if ('cost' in target) conclude(`${figure}. At most ${target.cost}×`, median <= target.cost);
  else conclude(`${figure}. At least ${target.speed}× as fast`, median >= target.speed);
}

export async function compare({ name, target, rounds, warmUp = 2, ...sides }: TimedComparison): Promise<void> {
  console.log(name);
  const { lab, bare } = await inTurns(sides, rounds, warmUp);
  reportRatio(lab, bare, target, 'ms');
}
