/** Two ways to do the same work. Each gives the milliseconds that it took. */
export interface Comparison {
  name: string;
  target: number;
  rounds: number;
  lab(): Promise<number>;
  bare(): Promise<number>;
  close?(): void;
}

const WARM_UP_ROUNDS = 2;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)] ?? Number.NaN;
}

/** The two sides take turns at going first, so that a machine's drift falls on both. */
export async function compare({ name, target, rounds, close, ...sides }: Comparison): Promise<void> {
  const times = { lab: [] as number[], bare: [] as number[] };
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const side of round % 2 ? (['lab', 'bare'] as const) : (['bare', 'lab'] as const)) {
      const ms = await sides[side]();
      if (round >= 0) times[side].push(ms);
    }
  }
  close?.();
  const ratios = times.lab.map((ms, round) => ms / (times.bare[round] ?? Number.NaN));
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(ratios, share).toFixed(2));
  const [lab, bare] = [times.lab, times.bare].map((each) => quantile(each, 0.5).toFixed(1));
  const verdict = quantile(ratios, 0.5) <= target ? 'met' : 'MISSED';
  console.log(
    `${name}\n  ${median}× (quartiles ${low} to ${high}; ${lab} ms against ${bare} ms; ${rounds} rounds). Target ${target}×: ${verdict}.`,
  );
}
