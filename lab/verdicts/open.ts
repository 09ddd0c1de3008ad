import { DEFAULT_RESULTS, folderExists } from '../store/layout.ts';
import { LabError, UsageError } from '../util/errors.ts';
import { recoverJournals } from './recover.ts';

export interface StoreOptions {
  /** The results folder; by default `results` in the working folder. */
  results?: string | undefined;
  /** Told of damage that was passed over, and of tests recovered from a crash. */
  onWarning?: ((message: string) => void) | undefined;
}

export interface OpenedResults {
  results: string;
  onWarning: (message: string) => void;
}

/** What every command does first: it turns the journals that a crash left into results. */
export function openResults({ results = DEFAULT_RESULTS, onWarning = () => {} }: StoreOptions): OpenedResults {
  if (results === '') throw new UsageError('The name of the results folder is empty.');
  try {
    for (const { id, client, case: caseId } of folderExists(results) ? recoverJournals(results) : []) {
      onWarning(
        `An earlier lab stopped before it had stored ${caseId} on ${client.id}. That is now result ${id}, test-failed.`,
      );
    }
  } catch (error) {
    // On a full or read-only disk the journals wait for another day, and the results still open.
    if (!(error instanceof LabError)) throw error;
    onWarning(error.message);
  }
  return { results, onWarning };
}

/** For a command that would mislead if it took a mistyped folder for an empty one. */
export function openExistingResults(options: StoreOptions): OpenedResults {
  const opened = openResults(options);
  if (!folderExists(opened.results)) throw new UsageError(`${opened.results}: there is no such results folder.`);
  return opened;
}
