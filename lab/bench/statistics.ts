const tenth = (value: number): number => Math.round(value * 10) / 10;

/** By linear interpolation between the two nearest values. Null where there are none. */
export function percentile(values: number[], share: number): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below === undefined || above === undefined ? null : tenth(below + (above - below) * (place % 1));
}

export function mean(values: number[]): number | null {
  return values.length === 0 ? null : tenth(values.reduce((sum, value) => sum + value, 0) / values.length);
}
