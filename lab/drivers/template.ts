import type { Driver } from '../../clients/_shared/driver.ts';
import { isObject, stringsIn } from '../../fixture-server/protocol/json.ts';
import type { Problem } from '../system/yaml-file.ts';
import { suggestion } from '../util/errors.ts';

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

const INSTALL = ['node', 'python', 'install', 'packages', 'source', 'driver', 'platform', 'exe'] as const;
const OAUTH = ['oauth.clientId', 'oauth.clientSecret', 'oauth.issuer', 'oauth.grant', 'oauth.metadataUrl'] as const;
const SERVER = [
  'server',
  'command',
  'args',
  'env',
  'url',
  'headers',
  'callTimeoutMs',
  'callTimeoutSeconds',
  ...OAUTH,
] as const;
const TEST = [...SERVER, 'entry', 'prompt', 'config', 'dir', 'model.url', 'model.key', 'model.name'] as const;
const PROMPT = ['server', 'name', 'arguments'] as const;

/** Known once the client is installed. */
export type InstallValues = Record<(typeof INSTALL)[number], string>;
/** Known once a test has begun. */
export type TestValues = Partial<Record<(typeof TEST)[number], unknown>>;

/** One pass, so that a value which itself holds braces stays as it is. */
export function renderText(template: string, values: Record<string, unknown>): string {
  return template.replace(PLACEHOLDER, (_whole, name: string) => [values[name] ?? ''].flat().join(' '));
}

/**
 * A string that is one placeholder and nothing else becomes that value, whatever its type. A list is spliced into the
 * list around it, and a value that the test does not have takes its key or its place with it.
 */
export function render(template: unknown, values: Record<string, unknown>): unknown {
  if (Array.isArray(template)) return template.flatMap((item) => render(item, values) ?? []);
  if (isObject(template)) {
    const entries = Object.entries(template).map(([key, item]) => [key, render(item, values)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (typeof template !== 'string') return template;
  const whole = /^\{\{([^{}]*)\}\}$/.exec(template)?.[1];
  return whole === undefined ? renderText(template, values) : values[whole];
}

export function unknownPlaceholders(template: unknown, known: readonly string[], path: string[]): Problem[] {
  return [...JSON.stringify(template ?? '').matchAll(PLACEHOLDER)]
    .filter(([, name = '']) => !known.includes(name))
    .map(([whole, name = '']) => ({ path, message: `${whole} is not known here.${suggestion(name, known)}` }));
}

export function templateProblems(driver: Omit<Driver, 'install' | 'homepage'>): Problem[] {
  const any = [...INSTALL, ...TEST];
  const allowed = {
    programs: INSTALL,
    entry: SERVER,
    files: any,
    args: any,
    env: any,
    profiles: any,
    login: any,
    promptCommand: PROMPT,
  };
  return Object.entries<readonly string[]>(allowed).flatMap(([field, known]) =>
    unknownPlaceholders(driver[field as keyof typeof allowed], known, [field]),
  );
}

export function setsCallTimeout(driver: Driver): boolean {
  return (
    driver.callTimeoutEnv !== undefined ||
    stringsIn([driver.entry, driver.files, driver.args]).some((text) => text.includes('{{callTimeout'))
  );
}
