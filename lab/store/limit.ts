export interface Limit {
  /** How much worked. */
  value: number;
  unit: string;
  /** True where all that the lab tried worked, so that the real limit may be higher. */
  atLeast: boolean;
}

type Measurement = { value: number; of: number; unit: string };

/** A measurement as a limit. A count of something that should happen once is none. */
export function limitOf(measurement: Measurement | undefined): Limit | undefined {
  if (!measurement || measurement.of <= 1) return undefined;
  return { value: measurement.value, unit: measurement.unit, atLeast: measurement.value >= measurement.of };
}

/** The limit that a server can keep to. Where nothing came through, a smaller size may well work, so none is known. */
export function provenLimitOf(measurement: Measurement | undefined): Limit | undefined {
  return measurement?.value === 0 ? undefined : limitOf(measurement);
}
