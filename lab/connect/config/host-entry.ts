import { existsSync } from 'node:fs';
import { isDeepStrictEqual, parseEnv } from 'node:util';
import { isObject } from '../../../fixture-server/protocol/json.ts';
import { suggestion } from '../../util/errors.ts';
import type { Target } from '../target.ts';
import { splitLine, unwrapCmd, wordsOf } from './command.ts';
import { COMMAND_KEYS, URL_KEYS } from './entries.ts';
import { type Field, plainKey } from './field.ts';
import { behindBridge, type Remote, remoteTarget } from './remote.ts';
import type { Values } from './values.ts';

const TYPE_KEYS = ['type', 'transportType', 'transport'];
const ENV_KEYS = ['env', 'envs', 'environment'];
const READ_KEYS = [
  ...[...COMMAND_KEYS, ...URL_KEYS, ...TYPE_KEYS, ...ENV_KEYS],
  ...'args arguments cwd envFile env_vars env_keys enabled disabled requestOptions'.split(' '),
  ...'headers http_headers env_http_headers bearer_token_env_var'.split(' '),
];
/** What hosts keep in an entry that has no bearing on how the server is reached. */
const IDLE_KEY =
  /timeout|tools$|comment|^$|^[/$#]|^(name|displayname|description|source|settings|bundled|autoapprove|alwaysallow|trust|required|gallery|version|dev)$/;
const TYPES = new Map<string, Target['type']>([
  ['stdio', 'stdio'],
  ['local', 'stdio'],
  ['http', 'http'],
  ['streamablehttp', 'http'],
  ['sse', 'sse'],
  ['remote', 'auto'],
]);

/** In TOML, what is written below the heading of `env` lands inside it. */
function misplaced(field: Field): boolean {
  const ours = READ_KEYS.includes(field.key) || /^(startup|tool)_timeout_/.test(field.key);
  return (
    field.source.format === 'toml' && ours && (typeof field.value !== 'string' || /_|^(command|cwd)$/.test(field.key))
  );
}

/** An entry's fields, with those that some hosts nest brought up beside the others. */
function flatten(entry: Field): Field[] {
  return entry.children.flatMap((field) => {
    const key = plainKey(field.key);
    if (key === 'env') {
      const strays = field.children.filter(misplaced);
      for (const stray of strays) stray.warn('belongs above the heading of env, and was read as if it were there.');
      return [field, ...strays];
    }
    if (key === 'transport') field.warn('was read, but most hosts want "type" beside the other fields.');
    if (['transport', 'command', 'requestoptions'].includes(key) && isObject(field.value)) return field.children;
    return [field];
  });
}

/** A map, or a list of `NAME=VALUE` or `Name: value`. */
function pairs(field: Field): [string, Field][] {
  if (isObject(field.value)) return field.children.map((each) => [each.key, each]);
  if (!Array.isArray(field.value)) throw field.refusal('must be a map of names to values.');
  return field.children.map((item) => {
    const [, name, value] = /^([\w.-]+)(?:=|: *)(.*)$/s.exec(item.text()) ?? [];
    if (!name) throw item.refusal('must be NAME=VALUE.');
    field.warn('is a list, and was read as a map.');
    return [name, item.holding(value)];
  });
}

function items(field: Field): Field[] {
  if (Array.isArray(field.value)) {
    if (field.value.includes(null)) throw field.refusal('has an empty item. Put it in quotes, or remove it.');
    return field.children;
  }
  if (isObject(field.value)) throw field.refusal('must be a list.');
  field.warn('should be a list, and was split into words.');
  return splitLine(field);
}

/** `project` is where the host starts a server that names no folder. */
export function hostTarget(entry: Field, values: Values, overrides: Record<string, string>, project?: string): Target {
  const fields = flatten(entry).filter(({ value }) => value !== '');
  const all = (...names: string[]): Field[] => fields.filter(({ key }) => names.map(plainKey).includes(plainKey(key)));
  const one = (...names: string[]): Field | undefined => {
    const [first, ...others] = all(...names);
    const rival = others.find(({ value }) => !isDeepStrictEqual(value, first?.value));
    if (rival) throw rival.refusal(`disagrees with "${first?.key}". Remove one.`);
    return first;
  };
  const used = new Set([...all(...READ_KEYS), ...(entry.get('command')?.all('path') ?? [])].map(({ key }) => key));
  for (const field of fields.filter(({ key }) => !used.has(key) && !IDLE_KEY.test(plainKey(key))))
    field.warn(`is not used by the lab.${suggestion(field.key, READ_KEYS)}`);

  const command = entry.get('command')?.get('path') ?? one(...COMMAND_KEYS);
  const url = one('httpUrl') ?? one(...URL_KEYS);
  if (!command && !url) throw entry.refusal('has nothing to launch: it names no command and no URL.');
  const [type, rival] = new Set(
    all(...TYPE_KEYS).map((field) => {
      const known = TYPES.get(plainKey(field.text()));
      if (!known) throw field.refusal('is not a transport that the lab knows. Use stdio, http or sse.');
      return known;
    }),
  );
  if (rival) throw entry.refusal(`names two transports, ${type} and ${rival}. Remove one.`);
  if (!type && command && url) throw entry.refusal('has both a command and a URL. Remove one, or add a "type".');
  if (type && !(type === 'stdio' ? command : url))
    throw entry.refusal(
      type === 'stdio'
        ? 'its type is a local one, but it has no command.'
        : 'its type is a remote one, but it has no URL.',
    );

  const required = (field: Field): string => {
    const name = field.text();
    // People put the token itself here, so what is not plainly a name is not shown.
    const value = values.find(name);
    if (value !== undefined) return value;
    throw /^[A-Z_][A-Z\d_]*$/.test(name)
      ? values.unset(field, name)
      : field.refusal('must name a variable that is set.');
  };

  if (url && type !== 'stdio') {
    const bearer = one('bearer_token_env_var');
    const named = all('env_http_headers').flatMap(pairs);
    const headers = [...all('headers', 'http_headers').flatMap(pairs), ...named];
    if (bearer) headers.push(['Authorization', bearer]);
    if (entry.source.format === 'toml')
      entry.get('headers')?.warn('was read, but Codex ignores it. Use "http_headers".');
    const remote: Remote = { type: type ?? (plainKey(url.key) === 'httpurl' ? 'http' : 'auto'), url, headers };
    return remoteTarget(remote, overrides, (field) => {
      if (field === bearer) return `Bearer ${required(field)}`;
      return named.some(([, each]) => each === field) ? required(field) : values.fill(field);
    });
  }

  const program = command as Field;
  const folder = one('cwd');
  const cwd = folder ? values.path(values.fill(folder)) : project;
  if (folder && !existsSync(cwd as string)) folder.warn('no such folder exists.');
  const args = one('args', 'arguments');
  const words = [
    ...(Array.isArray(program.value) ? items(program) : wordsOf(program, values, cwd)),
    ...(args ? items(args) : []),
  ];
  const settings = all(...ENV_KEYS)
    .flatMap(pairs)
    .filter(([, field]) => !misplaced(field));
  while (/^[A-Za-z_]\w*=/.test(words[0]?.text() ?? '')) {
    const [name = '', ...value] = words.shift()?.text().split('=') ?? [];
    settings.push([name, program.holding(value.join('='))]);
  }
  const { wrapper, inner } = unwrapCmd(words, values, cwd);

  const env = new Map<string, () => string>();
  const envFile = one('envFile');
  const loaded = envFile ? parseEnv(values.read(envFile, values.path(values.fill(envFile)))) : {};
  for (const [name, value] of Object.entries(loaded)) env.set(name, () => values.keep(name, String(value)));
  for (const item of all('env_vars').flatMap(items)) {
    const name = item.get('name') ?? item;
    if (values.find(name.text()) === undefined) item.warn('names a variable that is not set, so it is not passed on.');
    else env.set(name.text(), () => required(name));
  }
  for (const item of all('env_keys').flatMap(items)) env.set(item.text(), () => required(item));
  for (const [name, field] of settings) {
    if (!/^[^=\0]+$/.test(name)) throw field.refusal('is not the name of a variable.');
    env.set(name, () => values.fill(field, [process.env, loaded]));
  }
  for (const [name, value] of Object.entries(values.given)) env.set(name, () => value);
  // Filled in on demand, so that a bridge is not refused for a variable that nothing uses.
  const own = {};
  for (const [name, get] of env) Object.defineProperty(own, name, { get, enumerable: true });

  const bridged = behindBridge(inner);
  if (bridged) return remoteTarget(bridged, overrides, (field) => values.fill(field, [own, process.env]));
  const [first, ...rest] = [...wrapper, ...inner].map((word) => values.fill(word, [process.env, own]));
  if (!first) throw program.refusal('has nothing to launch: the command is empty.');
  if (/^https?:\/\//.test(first)) throw program.refusal('is a URL. Put it under "url".');
  const line = [/^~[\\/]/.test(first) ? values.path(first) : first, ...rest];
  return { type: 'stdio', command: line, env: { ...own }, ...(cwd && { cwd }) };
}
