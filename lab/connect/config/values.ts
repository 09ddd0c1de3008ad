import { homedir } from 'node:os';
import { basename, dirname, resolve, sep, win32 } from 'node:path';
import { dig } from '../../../fixture-server/protocol/json.ts';
import { readText } from '../../system/text-file.ts';
import { messageOf, type UsageError } from '../../util/errors.ts';
import type { Field } from './field.ts';

/** `${{ secrets.X }}`, `${X}` with or without a prefix or default, and OpenCode's `{env:X}`. */
export const VARIABLE = /\$\{\{[^{}]*\}\}|\$\{(?:[^{}]|\$\{[^{}]*\})*\}|\{(?:env|file):[^{}]+\}/g;
const ANY_VARIABLE = new RegExp(`${VARIABLE.source}|\\$[A-Za-z_]\\w*`, 'g');

const PLACEHOLDER = new RegExp(
  [
    /<(?:[A-Z][A-Z\d_ -]+|[A-Za-z]+(?:[-_ ][A-Za-z]+)+)>(?!.*<\/)|(?<=^|^Bearer |=)<[A-Za-z]+>$/.source,
    /(?<![A-Za-z\d])(?:YOUR[-_][A-Z][A-Z_-]*|REPLACE[-_](?:ME|WITH[A-Z_-]*)|[A-Z_]{1,40}_HERE)(?![A-Za-z\d])/.source,
    /(?<![A-Za-z\d])[Yy]our[-_](?:[a-z]+[-_]){0,4}(?:key|token|secret|password|id|url|here)(?:[-_]here)?\b/.source,
  ].join('|'),
  'g',
);

const NEVER_SECRET = /^(HOME|USERPROFILE|(LOCAL)?APPDATA|PATH|PWD|TE?MP(DIR)?|USER(NAME)?)$/i;

/** Where the values that a file leaves open come from, and which of them have been used. */
export class Values {
  readonly secrets = new Set<string>();

  constructor(
    private readonly root: Field,
    /** What relative paths start from. */
    readonly folder: string,
    readonly given: Record<string, string>,
  ) {}

  /** Notes a value as secret, unless it is so short or common that hiding it would garble a report. */
  keep(name: string, value: string): string {
    if (value.length >= 4 && !NEVER_SECRET.test(name) && !/^(true|false)$/i.test(value)) this.secrets.add(value);
    return value;
  }

  /** The user's own pairs come before every other place. */
  find(name: string, places: object[] = [process.env]): string | undefined {
    for (const place of [this.given, ...places]) {
      const value = dig(place, name);
      if (typeof value === 'string') return this.keep(name, value);
    }
    return undefined;
  }

  unset(field: Field, name: string, what = 'variable'): UsageError {
    return field.refusal(`the ${what} ${name} is not set. Give it with --env ${name}=VALUE.`);
  }

  path(text: string, from = this.folder): string {
    const path = text.replace(/^~(?=$|[\\/])/, () => homedir());
    return win32.isAbsolute(path) ? path : resolve(from, path);
  }

  read(field: Field, path: string): string {
    try {
      return readText(path);
    } catch (error) {
      throw field.refusal(messageOf(error));
    }
  }

  /** The field's text with its variables filled in. What is filled in is not looked at again. */
  fill(field: Field, places?: object[]): string {
    const text = field.text();
    let [filled, done] = ['', 0];
    for (const { 0: found, index } of text.matchAll(ANY_VARIABLE)) {
      const value = found.endsWith('}') ? this.braced(field, found, places) : this.bare(field, found, places);
      filled += this.literal(field, text.slice(done, index)) + value;
      done = index + found.length;
    }
    filled += this.literal(field, text.slice(done));
    if (filled.includes('\0')) throw field.refusal('holds a zero byte.');
    return filled;
  }

  private literal(field: Field, text: string): string {
    if (/(^|[\\/])path[\\/]to[\\/]/i.test(text)) field.warn('looks like a path from an example.');
    return text.replace(PLACEHOLDER, (found) => {
      const name = found.replace(/[<>]/g, '').replaceAll(' ', '_');
      const value = this.find(name, []);
      if (value !== undefined) return value;
      throw field.refusal(`${found} is a placeholder. Put the real value there, or give it with --env ${name}=VALUE.`);
    });
  }

  /** Only Gemini CLI expands `$NAME`, and a dollar is common in passwords and scripts. */
  private bare(field: Field, found: string, places?: object[]): string {
    const file = resolve(field.source.file);
    const name = found.slice(1);
    const likely = /^[A-Z][A-Z\d_]+$/.test(name);
    const gemini =
      basename(dirname(file)) === '.gemini' || (basename(file) === 'settings.json' && field.path[0] === 'mcpServers');
    const alone =
      likely && [found, `Bearer ${found}`].includes(field.text()) && !/^\.(mcp|claude)\.json$/.test(basename(file));
    if (!gemini && !alone) {
      if (likely) field.warn(`a $NAME in it stays as it is. Write \${NAME} to have it filled in.`);
      return found;
    }
    const value = this.find(name, places);
    if (value === undefined && likely) throw this.unset(field, name);
    if (!gemini) field.warn(`${found} was filled in, which only Gemini CLI does.`);
    return value ?? found;
  }

  private braced(field: Field, found: string, places?: object[]): string {
    const inside = found.replace(/^\$\{\{\s*(?:secrets|inputs|env)\.(.*?)\s*\}\}$/, '{$1}').replace(/^\$?\{|\}$/g, '');
    const [, prefix, name, fallback] = /^(?:(\w+):(?!-))?([\w.-]+|(?<=:).+)(?::-(.*))?$/s.exec(inside) ?? [];
    if (inside === '/' || inside === 'pathSeparator') return sep;
    if (name === undefined) return found;
    if (field.source.format === 'toml')
      field.warn(`${found.replace(/:-.*/s, '}')} was filled in, which Codex does not do.`);
    if (prefix === 'file') {
      const path = this.path(inside.slice('file:'.length), dirname(field.source.file));
      return this.keep('', this.read(field, path).trim());
    }
    if (prefix === 'input') {
      const input = this.root.get('inputs') ?? this.root.get('mcp')?.get('inputs');
      const preset = input?.children.find((each) => each.get('id')?.value === name)?.get('default');
      const value = this.find(name) ?? (preset && this.keep(name, preset.text()));
      if (value === undefined) throw this.unset(field, name, 'input');
      return value;
    }
    const { folder } = this;
    const folders = {
      workspaceFolder: folder,
      workspaceRoot: folder,
      workspaceFolderBasename: basename(folder),
      userHome: homedir(),
    };
    if (!prefix && Object.hasOwn(folders, name)) return String(dig(this.given, name) ?? dig(folders, name));
    const value = this.find(name, !prefix || prefix === 'env' ? places : []);
    if (!value && fallback !== undefined) return this.fill(field.holding(fallback), places);
    if (value === undefined) throw this.unset(field, name);
    return value;
  }
}
