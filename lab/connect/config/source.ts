import { extname } from 'node:path';
import { readText } from '../../system/text-file.ts';
import { UsageError } from '../../util/errors.ts';
import { lineAt } from '../../util/text.ts';
import { Field, type Notes, type Source } from './field.ts';
import { parseJson } from './json.ts';
import { parseToml } from './toml.ts';
import { parseYaml } from './yaml.ts';

function formatOf(file: string, text: string): Source['format'] {
  const extension = extname(file).toLowerCase();
  if (extension.startsWith('.json')) return 'json';
  if (extension === '.toml') return 'toml';
  if (/^\.ya?ml$/.test(extension)) return 'yaml';
  const start = text.replace(/^[ \t]*#.*/gm, '').trimStart();
  if (/^(\[+[\w"]|[\w.-]+ *=)/.test(start)) return 'toml';
  return /^[{["“/]/.test(start) ? 'json' : 'yaml';
}

/** The whole of a JSON, TOML or YAML file. Each kind of repair is reported once. */
export function readSource(file: string, warn: (message: string) => void): Field {
  const said = new Set<string>();
  const notes: Notes = {
    repaired(line, message) {
      if (!said.has(message)) warn(`${file}:${line}: ${message}`);
      said.add(message);
    },
    refusal: (line, message) => new UsageError(`${file}:${line}: ${message}`),
  };
  let text = readText(file, (encoding) =>
    notes.repaired(1, `is ${encoding} with a byte-order mark, which some hosts refuse. Save it as plain UTF-8.`),
  );
  if (text.includes('\0'))
    throw notes.refusal(lineAt(text, text.indexOf('\0')), 'holds a zero byte. Save it as UTF-8 text.');
  if (text.trim() === '') throw notes.refusal(1, 'the file is empty.');
  if (text.trimStart().startsWith('```') && text.trimEnd().endsWith('\n```')) {
    notes.repaired(1, 'the Markdown fence around the text was skipped.');
    text = text.replace(/^```.*/gm, '');
  }
  const format = formatOf(file, text);
  const commentsAllowed = /\.jsonc$|\.vscode[\\/]/.test(file) || text.includes('"context_servers"');
  const parsed = { json: parseJson, toml: parseToml, yaml: parseYaml }[format](text, notes, commentsAllowed);
  return new Field({ ...parsed, file, format, warn });
}
