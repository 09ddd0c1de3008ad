// The build writes out every command's help, because loading the parser and the grammar takes longer than starting Node.
import { createRequire } from 'node:module';

export const HELP_COLUMNS = 80;

/** By the words before `--help`, each followed by a space. */
export const HELP_FILE = 'help.json';

export function writtenHelp(args: string[]): string | undefined {
  if (args.at(-1) !== '--help' || (process.stdout.columns || HELP_COLUMNS) < HELP_COLUMNS) return undefined;
  try {
    return createRequire(import.meta.url)(`./${HELP_FILE}`)[
      args
        .slice(0, -1)
        .map((word) => `${word} `)
        .join('')
    ];
  } catch {
    // A build by the compiler alone has no such file.
    return undefined;
  }
}
