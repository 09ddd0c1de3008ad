import { stripVTControlCharacters } from 'node:util';

/** What a runtime prints when a program dies, and what a last catch prints for a fault in the program's own code. */
const SIGNS_OF_A_CRASH = [
  /^(Node\.js|Bun) v\d/m,
  /^Traceback \(most recent call last\)/m,
  /^(panic|fatal error): |^thread .* panicked at /im,
  /Cannot (read|set) properties of|is not (a function|an object|defined|iterable)|Maximum call stack/,
];

/** Whether a failing exit is the client's way to report an error. A client may report one and then crash all the same. */
export function reportsError(pattern: string | undefined, output: { stdout: string; stderr: string }): boolean {
  const printed = stripVTControlCharacters(`${output.stdout}\n${output.stderr}`);
  if (!pattern || SIGNS_OF_A_CRASH.some((sign) => sign.test(printed))) return false;
  return new RegExp(pattern, 'm').test(printed);
}
