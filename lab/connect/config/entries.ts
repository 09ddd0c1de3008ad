import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { dig, isObject, stringsIn } from '../../../fixture-server/protocol/json.ts';
import { unique } from '../../util/collections.ts';
import { unknownName } from '../../util/errors.ts';
import { visible } from '../../util/text.ts';
import { Field, type Path, plainKey } from './field.ts';
import { readSource } from './source.ts';

export interface ConfigEntry {
  name: string;
  field: Field;
  off?: boolean;
  /** The folder that Claude Code keeps this entry for. */
  project?: string | undefined;
}

export const COMMAND_KEYS = ['command', 'cmd'];
export const URL_KEYS = ['httpUrl', 'url', 'serverUrl', 'uri'];
const LIST_KEYS = ['mcpServers', 'servers', 'context_servers'];
/** These hold other settings too. */
const SHARED_KEYS = ['mcp', 'extensions'];

function launches(field: Field): boolean {
  const named = field.all(...COMMAND_KEYS, ...URL_KEYS).some(({ value }) => !isObject(value));
  return named || !!field.get('command')?.get('path') || !!field.get('transport')?.get(...COMMAND_KEYS, ...URL_KEYS);
}

/** A part of goose or an extension of Zed, which sits among the servers. */
function builtIn(field: Field): boolean {
  const kind = field.get('type', 'source')?.value;
  const known = ['builtin', 'platform', 'frontend', 'inline_python', 'extension'].includes(kind as string);
  return !launches(field) && (known || !!field.get('settings'));
}

function members(list: Field, sure: boolean): ConfigEntry[] {
  if (launches(list)) return [{ name: String(stringsIn(list.get('name')?.value)[0] ?? 'server'), field: list }];
  return list.children.flatMap((field) => {
    if (LIST_KEYS.map(plainKey).includes(plainKey(field.key)) && !launches(field)) {
      if (sure) field.warn('one list of servers is inside another. They were read as one.');
      return members(field, true);
    }
    const remark = !isObject(field.value) && /^[/_$#]|^comment/.test(field.key);
    if (remark || !(sure || launches(field) || builtIn(field))) return [];
    const own = Array.isArray(list.value) ? stringsIn(field.get('name', 'uses')?.value)[0] : undefined;
    return [{ name: own ?? field.key, field }];
  });
}

/** A file in which a host notes which servers are off. One that cannot be read switches nothing off. */
function beside(root: Field, ...path: string[]): Field[] {
  const file = join(dirname(root.source.file), ...path);
  try {
    return existsSync(file) ? [readSource(file, () => {})] : [];
  } catch {
    root.warn(`${file} cannot be read, so the servers that it disables count as enabled.`);
    return [];
  }
}

function namesOff(holders: Field[]): string[] {
  return holders
    .flatMap((each) => [...each.all('disabledMcpServers', 'disabledMcpjsonServers'), each.get('mcp')?.get('excluded')])
    .flatMap((list) => stringsIn(list?.value));
}

/** Every server in a host's file, valid or not. */
export function entriesIn(root: Field): ConfigEntry[] {
  const projects = root.get('projects')?.children ?? [];
  const listed = (holder: Field): ConfigEntry[] => [
    ...holder.all(...LIST_KEYS).flatMap((list) => members(list, true)),
    ...holder.all(...SHARED_KEYS).flatMap((list) => members(list, false)),
  ];
  let entries = [
    ...listed(root),
    ...projects.flatMap((each) => listed(each).map((entry) => ({ ...entry, project: each.key }))),
  ];
  if (entries.length === 0) {
    entries = members(root, false);
    if (entries.length > 0) root.warn('has no key such as "mcpServers", so its top level was read in place of one.');
  }

  const name = basename(root.source.file);
  const settings = name === '.mcp.json' ? ['settings.json', 'settings.local.json'] : [];
  const holders = [root, ...settings.flatMap((file) => beside(root, '.claude', file))];
  const [enablement] = name === 'settings.json' ? beside(root, 'mcp-server-enablement.json') : [];
  return entries.map((entry) => {
    const own = projects.filter(({ key }) => key === (entry.project ?? process.cwd()));
    const state = enablement?.children.find(({ key }) => key.toLowerCase() === entry.name.toLowerCase());
    const belowEnv = root.source.format === 'toml' ? entry.field.get('env') : undefined;
    const off =
      [entry.field, state].some((each) => each?.get('enabled')?.flag() === false) ||
      dig(belowEnv?.value, 'enabled') === false ||
      entry.field.get('disabled')?.flag() === true ||
      namesOff([...holders, ...own]).includes(entry.name);
    return { ...entry, off };
  });
}

function overlap(a: Path, b: Path): boolean {
  return a.slice(0, b.length).every((step, index) => step === b[index]);
}

export function choose(root: Field, entries: ConfigEntry[], server: string | undefined): ConfigEntry {
  const label = (entry: ConfigEntry): string =>
    entries.some((other) => other.name === entry.name && other.project !== entry.project)
      ? `${entry.name}@${entry.project ?? 'user'}`
      : entry.name;
  const names = (some: ConfigEntry[]): string => visible(unique(some.map(label)).join(', '));
  if (entries.length === 0) throw root.refusal('names no server. Servers go under a key such as "mcpServers".');

  const real = entries.filter(({ field }) => !builtIn(field));
  const offered = real.length > 0 ? real : entries;
  const [entry, ...others] =
    server === undefined
      ? offered.filter(({ off }) => !off)
      : entries.filter((each) => each.name === server || label(each) === server);
  if (!entry && server !== undefined)
    throw unknownName('server', server, entries.map(label), `${root.source.file} has: ${names(offered)}.`);
  if (!entry)
    throw root.refusal(`every server is disabled: ${names(offered)}. Name one with --server to use it anyway.`);
  if (others.some((other) => label(other) !== label(entry)))
    throw root.refusal(`has several servers: ${names([entry, ...others])}. Choose one with --server.`);
  if (others[0]) throw others[0].field.refusal(`a second server is named "${entry.name}". Rename or remove one.`);

  const path = root.source.repeated.find((each) => overlap(each, entry.field.path));
  if (path) throw new Field(root.source, path).refusal('is defined more than once. Rename or remove one.');
  if (entry.off) entry.field.warn('is disabled, and is used only because --server names it.');
  return entry;
}
