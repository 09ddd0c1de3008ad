import { parse, TomlError } from 'smol-toml';
import { messageOf } from '../../util/errors.ts';
import { escapeRegExp, lineAt } from '../../util/text.ts';
import { doubleBackslashes, FOLDER_STRING } from './backslashes.ts';
import type { Notes, ParsedConfig, Path } from './field.ts';

const TOKEN = new RegExp(
  [
    /#.*|"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|'[^'\n]*'/.source,
    `(?<quoted>${FOLDER_STRING}|${/"(?:\\.|[^"\\\n])*"|[“”][^"“”\n]*[“”]/.source})`,
    /(?<number>(?=[-+\d])(?<=[=[,]\s*)[-+]?\d[\w.:+-]*(?=\s*(?:[,\]}#\n]|$)))/.source,
    /(?<space>\u00a0)/.source,
  ].join('|'),
  'g',
);

function mend(text: string, notes: Notes): string {
  return text.replace(TOKEN, (token, quoted?: string, number?: string, space?: string, offset: number = 0) => {
    const line = (): number => lineAt(text, offset);
    if (number) return `"${number}"`;
    if (space) notes.repaired(line(), 'an unusual space was read as a plain one.');
    if (!quoted) return space ? ' ' : token;
    if (!quoted.startsWith('"')) notes.repaired(line(), 'curly quotes were read as straight ones.');
    return `"${doubleBackslashes(quoted.slice(1, -1), line, notes)}"`;
  });
}

/** The parser keeps no places, so each key is looked for after the one above it. */
function lineOf(text: string, path: Path): number | undefined {
  const code = text.replace(/^[ \t]*#.*/gm, '');
  let offset = 0;
  for (const key of path.filter((step) => typeof step === 'string')) {
    const found = code.slice(offset).search(`(?<![\\w-])${escapeRegExp(key)}["']?\\s*[.=\\]]`);
    if (found === -1) return undefined;
    offset += found;
  }
  return lineAt(code, offset);
}

export function parseToml(text: string, notes: Notes): ParsedConfig {
  try {
    return { data: parse(mend(text, notes)), repeated: [], lineOf: (path) => lineOf(text, path) };
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw notes.refusal(error instanceof TomlError ? error.line : 1, `is not valid TOML: ${cause}.`);
  }
}
