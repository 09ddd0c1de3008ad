import type { Notes } from './field.ts';

const WINDOWS_PATHS = [
  /^(?:[\w-]+=)?(?:[a-z]:|\.{1,2}|~|%\w+%|\$\{(?:workspaceFolder|userHome)\})\\/i,
  /\s[A-Z]:\\\w\w/,
  /^\\\\[\w.-]+\\\w/,
  /^[\w.\\/-]+\.[a-z]\w{0,3}$/i,
];

/** A string like "C:\dir\", whose last backslash does not escape the quote. */
export const FOLDER_STRING = /"(?:[A-Z]:|[a-z]:(?=\\[^"]))(?:\\(?!\\)[^"\n]*)?(?<!\\)\\"(?=[ \t]*(?:[,\]}]|\n|$))/
  .source;

/**
 * The inside of a double-quoted string, with the single backslashes of a Windows path doubled. "C:\new\tools" is valid
 * as it stands, but nobody means a line feed and a tab by it. `surely` says that it is invalid as it stands.
 */
export function doubleBackslashes(inside: string, line: () => number, notes: Notes, surely = false): string {
  const single = inside.replace(/\\(["/\\]|u[\da-fA-F]{4})/g, '').includes('\\');
  if (!single || !(surely || WINDOWS_PATHS.some((pattern) => pattern.test(inside)))) return inside;
  notes.repaired(line(), 'single backslashes were taken as they stand, as in a Windows path. Write each one twice.');
  const share = /^\\\\[\w.-]+\\(?!\\)/.test(inside) ? '\\\\' : '';
  return share + inside.replace(/\\["\\]?/g, (found) => (found === '\\' ? '\\\\' : found));
}
