import { statSync } from 'node:fs';
import { delimiter, join, win32 } from 'node:path';
import { parse } from 'shell-quote';
import type { Field } from './field.ts';
import { VARIABLE, type Values } from './values.ts';

/** What a shell would act on and a host would not. A backslash before a word is Windows's separator. */
const KEPT = new RegExp(`${VARIABLE.source}|<[\\w -]+>|[$#*?\\ue000]|\\\\(?![\\s"])|(?<=[\\w])&(?=\\w+=)`, 'g');

/** The words of a command line, with their variables still to be filled in. */
export function splitLine(field: Field, line = field.text()): Field[] {
  const kept: string[] = [];
  const masked = line.replace(KEPT, (found) => `\ue000${kept.push(found) - 1}\ue000`);
  if (/["']/.test(masked.replace(/\\.|"(?:\\.|[^"\\])*"|'[^']*'/gs, '')))
    throw field.refusal('a quote in it is never closed.');
  return parse(masked).map((word) => {
    if (typeof word !== 'string')
      throw field.refusal(
        'needs a shell, and hosts use none. Make the command "sh", with "-c" and this line as its args.',
      );
    return field.holding(word.replace(/\ue000(\d+)\ue000/g, (_, index) => kept[Number(index)] ?? ''));
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A program's path may have spaces in it, so the disk is asked before a command is split. */
export function wordsOf(field: Field, values: Values, cwd: string | undefined): Field[] {
  const text = field.text().trim();
  if (!/^["']|\s/.test(text.replace(VARIABLE, 'x'))) return [field.holding(text)];
  const exists = (start: string): boolean => {
    const path = values.fill(field.holding(start));
    const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, path));
    return [values.path(path, cwd ?? process.cwd()), ...onPath].some(isFile);
  };
  const isPath = /^[^\s"'=]*[\\/]/.test(text);
  let program = '';
  if (isPath) {
    const ends = [...text.replace(VARIABLE, (found) => 'x'.repeat(found.length)).matchAll(/\s+|$/g)];
    const starts = ends.map(({ index }) => text.slice(0, index));
    program = starts.find((start) => /\.(exe|cmd|bat)$/i.test(start) || exists(start)) ?? text.replace(/\s+-.*/s, '');
    // "/opt/my" may exist beside "/opt/my server".
    if (program !== text && !text.match(VARIABLE)?.length && isFile(values.path(text, cwd ?? process.cwd())))
      program = text;
    if (/\s/.test(program) && !exists(program))
      field.warn('was taken as a path with spaces in it, but no such file exists.');
  } else if (!text.match(VARIABLE) && isFile(values.path(text, cwd ?? process.cwd()))) program = text;
  if (program !== text)
    field.warn('holds a whole command line, which was split into words. Hosts want the rest in "args".');
  return [...(program ? [field.holding(program)] : []), ...splitLine(field, text.slice(program.length))];
}

/** Parts `cmd /c` from what it runs. Off Windows there is no `cmd`, so the wrapper is left out. */
export function unwrapCmd(
  words: Field[],
  values: Values,
  cwd: string | undefined,
): { wrapper: Field[]; inner: Field[] } {
  const [first] = words;
  const at = words.findIndex((word, index) => index > 0 && !/^\/[dsq]$/i.test(word.text()));
  const flag = words[at];
  if (!first || !flag || !/^cmd(\.exe)?$/i.test(win32.basename(first.text())) || !/^(\/c|c:\/)$/i.test(flag.text()))
    return { wrapper: [], inner: words };
  if (flag.text().includes(':')) flag.warn('C:/ was read as /c, which a shell has rewritten.');
  const [only, ...more] = words.slice(at + 1);
  if (!only) throw first.refusal('cmd /c is given nothing to launch.');
  const inner = more.length > 0 ? [only, ...more] : wordsOf(only, values, cwd);
  if (process.platform === 'win32') return { wrapper: [...words.slice(0, at), flag.holding('/c')], inner };
  first.warn('cmd /c was left out, because this is not Windows.');
  return { wrapper: [], inner };
}
