import type { Driver } from '../../clients/_shared/driver.ts';
import { isObject, stringsIn } from '../../fixture-server/protocol/json.ts';
import type { Problem } from '../system/yaml-file.ts';
import { LabError, suggestion } from '../util/errors.ts';

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

/** The key under which a driver's files hold each server. */
export const SERVER_KEY = '{{server}}';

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

type Values = Record<string, unknown>;

/** The values for one string. @throws LabError where it speaks of one server, and there are several. */
export function valuesFor(template: string, shared: Values, servers: Values[]): Values {
  const [first, ...others] = servers;
  if (!first) return shared;
  const ofOneServer = [...template.matchAll(PLACEHOLDER)].some(([, name = '']) => servers.some((each) => name in each));
  if (ofOneServer && others.length > 0)
    throw new LabError(`The driver has room for only one server at "${template}", and there are ${servers.length}.`);
  return { ...shared, ...first };
}

/** A server's entry, or an option that is whole in one word, such as `--allow={{server}}`. */
function isItemPerServer(item: unknown): boolean {
  return typeof item === 'string' && (item === '{{entry}}' || /^-[\w-]+=.*\{\{server\}\}/.test(item));
}

/**
 * A string that is one placeholder and nothing else becomes that value, whatever its type. A list is spliced into the
 * list around it, and a value that the test does not have takes its key or its place with it. The key `{{server}}`, and an
 * item of a list that stands for a server, come once for each of `servers`.
 */
export function render(template: unknown, values: Values, servers: Values[] = []): unknown {
  if (Array.isArray(template)) {
    return template.flatMap((item) => {
      const repeated = servers.length > 1 && isItemPerServer(item);
      return repeated ? servers.map((each) => render(item, values, [each])) : (render(item, values, servers) ?? []);
    });
  }
  if (isObject(template)) {
    const entries = Object.entries(template).flatMap(([key, item]) =>
      key === SERVER_KEY && servers.length > 0
        ? servers.map((each) => [each.server, render(item, values, [each])])
        : [[key, render(item, values, servers)]],
    );
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (typeof template !== 'string') return template;
  const known = valuesFor(template, values, servers);
  const whole = /^\{\{([^{}]*)\}\}$/.exec(template)?.[1];
  return whole === undefined ? renderText(template, known) : known[whole];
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
    surfaces: any,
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
