import { asString } from '../../../fixture-server/protocol/json.ts';
import type { LocalTarget, Target } from '../target.ts';
import type { ConfigEntry } from './entries.ts';
import { type Field, plainKey } from './field.ts';
import { remoteTarget } from './remote.ts';
import type { Values } from './values.ts';

const RUNNERS = new Map([
  ['npm', 'npx'],
  ['pypi', 'uvx'],
  ['oci', 'docker'],
  ['nuget', 'dnx'],
]);

const REMOTE_TYPES = new Map<unknown, 'sse' | 'http'>([
  ['sse', 'sse'],
  ['streamable-http', 'http'],
]);

/** The description in a server.json, or in the registry's answer that wraps one. */
export function registryServer(root: Field): Field | undefined {
  const describes = (field: Field | undefined): boolean =>
    !!field?.all('packages', 'remotes').some(({ value }) => Array.isArray(value)) && !field.get('mcpServers');
  return [root, root.get('server')].find(describes);
}

/** Each way to run or reach the server, named by its kind: npm, sse, sse-2. */
export function waysIn(server: Field): ConfigEntry[] {
  const ways = server.all('packages', 'remotes').flatMap(({ children }) => children);
  const kinds = ways.map((way) => asString(way.get('registryType', 'type')?.value) ?? 'unknown');
  return ways.map((field, index) => {
    const count = kinds.slice(0, index + 1).filter((kind) => kind === kinds[index]).length;
    return { name: `${kinds[index]}${count > 1 ? `-${count}` : ''}`, field };
  });
}

/** The text with each `{name}` filled in, or undefined where an optional one has no value. */
function template(text: Field, owner: Field, values: Values, needed: boolean): string | undefined {
  const variables = owner.get('variables')?.children ?? [];
  let whole = true;
  const filled = text.text().replace(/\{([\w.-]+)\}/g, (found, name: string) => {
    const variable = variables.find(({ key }) => key === name);
    // Many entries say "Bearer {token}" and define nothing.
    const value = variable ? inputOf(variable, name, values, needed) : values.find(name, []);
    if (!variable && value === undefined && needed) throw values.unset(text, name);
    whole &&= value !== undefined;
    return value ?? found;
  });
  if (!whole) owner.warn('was left out, because it is optional and a variable in it is not set.');
  return whole ? filled : undefined;
}

function inputOf(input: Field, name: string, values: Values, needed = false): string | undefined {
  const required = needed || input.get('isRequired')?.flag() === true;
  const fixed = input.get('value');
  const value =
    values.find(name, []) ??
    (fixed ? template(fixed, input, values, required) : (values.find(name) ?? input.get('default')?.text()));
  if (value === undefined && required) {
    if (input.path.at(-2) === 'headers') throw input.refusal(`the header ${name} is required. Give it with --header.`);
    throw values.unset(input, name, 'value');
  }
  if (value?.includes('\0')) throw input.refusal('holds a zero byte.');
  return value;
}

function nameOf(input: Field): string {
  const name = input.get('name')?.text();
  if (!name) throw input.refusal('has no name.');
  return name;
}

function argumentsOf(list: Field | undefined, values: Values): string[] {
  return (list?.children ?? []).flatMap((argument) => {
    if (typeof argument.value === 'string') return [argument.value];
    if (argument.get('type')?.value !== 'named')
      return inputOf(argument, argument.get('valueHint', 'name')?.text() ?? `argument${argument.key}`, values) ?? [];
    const name = nameOf(argument);
    const value = inputOf(argument, name.replace(/^-+/, ''), values);
    if (value !== undefined) return [name, value];
    return argument.get('value', 'valueHint', 'format', 'description', 'choices', 'isRequired') ? [] : [name];
  });
}

function packageTarget(way: Field, values: Values): LocalTarget {
  const kind = way.get('registryType')?.text() ?? '';
  const identifier = way.get('identifier')?.text();
  const usual = RUNNERS.get(kind);
  if (!usual) throw way.refusal('has nothing to launch: registryType must be npm, pypi, oci or nuget.');
  if (!identifier) throw way.refusal('has nothing to launch: it has no identifier.');
  const transport = way.get('transport')?.get('type');
  if (transport && transport.value !== 'stdio')
    throw transport.refusal('this package listens on a port. Start it yourself, and give the lab its URL.');

  const set = (way.get('environmentVariables')?.children ?? []).flatMap((input) => {
    const value = inputOf(input, nameOf(input), values);
    return value === undefined ? [] : [[nameOf(input), value] as const];
  });
  const runner = way.get('runtimeHint')?.text() || usual;
  const version = way.get('version')?.text();
  const before = argumentsOf(way.get('runtimeArguments'), values);
  const after = argumentsOf(way.get('packageArguments'), values);
  const missing = (...words: string[]): string[] => words.filter((word) => !before.includes(word));
  const pinned = version ? `${identifier}@${version}` : identifier;
  let words = [...before, pinned];
  if (runner === 'npx' && !before.includes('--yes')) words.unshift(...missing('-y'));
  if (kind === 'nuget') words.push(...missing('--yes'), ...(after.length > 0 ? ['--'] : []));
  if (kind === 'oci') {
    const image = version && !/[:@][^/]*$/.test(identifier) ? `${identifier}:${version}` : identifier;
    const options = before[0] === 'run' ? before.slice(1) : before;
    words = ['run', ...missing('-i', '--rm'), ...options, ...set.flatMap(([name]) => ['-e', name]), image];
  }
  return { type: 'stdio', command: [runner, ...words, ...after], env: { ...Object.fromEntries(set), ...values.given } };
}

export function registryTarget(way: Field, values: Values, overrides: Record<string, string>): Target {
  if (plainKey(String(way.path.at(-2))) === 'packages') return packageTarget(way, values);
  const url = way.get('url');
  if (!url) throw way.refusal('has no URL.');
  const type = REMOTE_TYPES.get(way.get('type')?.value) ?? 'auto';
  const headers = (way.get('headers')?.children ?? []).map((input): [string, Field] => [nameOf(input), input]);
  return remoteTarget({ type, url, headers }, overrides, (field) =>
    field === url ? template(url, way, values, true) : inputOf(field, nameOf(field), values),
  );
}
