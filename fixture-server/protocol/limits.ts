const MIB = 1024 * 1024;

/** Bounds on what one test may hold. Each is several times the largest that a case needs. */
export const LIMITS = {
  messageBytes: 8 * MIB,
  recordingBytes: 32 * MIB,
  recordingEvents: 50_000,
  batchMessages: 1000,
  outputBytes: 8 * MIB,
} as const;

export function mebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
