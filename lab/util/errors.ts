import { distance } from 'fastest-levenshtein';

/** Bad usage or input. The command line exits with 2. */
export class UsageError extends Error {}

/** The lab could not do its job. The command line exits with 3. */
export class LabError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** ` Did you mean "x"?` for the nearest known word, or nothing where none is near. */
export function suggestion(word: string, known: Iterable<string>): string {
  const typed = word.toLowerCase();
  const [best] = [...known]
    .map((candidate) => ({
      candidate,
      far: distance(typed, candidate.toLowerCase()) / (candidate.startsWith(typed) ? 4 : 1),
    }))
    .filter(({ candidate, far }) => far <= Math.max(2, typed.length / 2) || candidate.includes(typed))
    .sort((a, b) => a.far - b.far);
  return best ? ` Did you mean "${best.candidate}"?` : '';
}

export function unknownName(noun: string, word: string, known: Iterable<string>, hint: string): UsageError {
  return new UsageError(`Unknown ${noun} "${word}".${suggestion(word, known)} ${hint}`);
}

/** For a port that the user named with --port. */
export function portInUse(port: number): UsageError {
  return new UsageError(`Port ${port} is in use. Name another with --port.`);
}
