// The hash of a host's code follows what the code does, and not how it is written.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, extname, join, relative } from 'node:path';
import { compiled, PACKAGE_ROOT } from '../../system/paths.ts';
import { digestOf } from '../../util/digest.ts';
import { LabError } from '../../util/errors.ts';
import { outlineGo } from './go.ts';
import { outlineJavaScript } from './javascript.ts';
import { outlinePython } from './python.ts';

type Outliner = (text: string, moduleAt: (path: string) => string) => string;

const OUTLINERS: Record<string, Outliner> = { '.js': outlineJavaScript, '.py': outlinePython, '.go': outlineGo };

export interface Code {
  hash: string;
  /** The files that it imports, directly or not. */
  imports: string[];
}

const known = new Map<string, Code>();

/** A file that no grammar can read counts by its whole text, so that no change is missed. */
function read(file: string): Code {
  if (!existsSync(file)) throw new LabError(`${file}: a host's code is missing. "npm run setup" builds it.`);
  const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  const imports: string[] = [];
  const moduleAt = (path: string): string => {
    const imported = join(dirname(file), path);
    const code = codeOf(imported);
    imports.push(imported, ...code.imports);
    return code.hash;
  };
  try {
    return { hash: digestOf(OUTLINERS[extname(file)]?.(text, moduleAt) ?? text), imports };
  } catch (error) {
    if (error instanceof SyntaxError) return { hash: digestOf(text), imports };
    throw error;
  }
}

/** Covers a file and the shared code that it imports. Each file is read once in a process. */
export function codeOf(file: string): Code {
  const code = known.get(file) ?? read(file);
  known.set(file, code);
  return code;
}

/** TypeScript runs in its compiled form, which has no types. */
function runnable(file: string): string {
  return file.endsWith('.ts') ? compiled(relative(PACKAGE_ROOT, file)) : file;
}

/** The hashes of a folder's files with such a name. One that another imports is in that one's hash, under any name. */
export function codeIn(folder: string | undefined, pattern: RegExp): string[] {
  if (!folder) return [];
  const names = readdirSync(folder).filter((name) => pattern.test(name) && !name.includes('.test.'));
  const files = names.sort().map((name) => runnable(join(folder, name)));
  const imported = files.flatMap((file) => codeOf(file).imports);
  return files.filter((file) => !imported.includes(file)).map((file) => codeOf(file).hash);
}
