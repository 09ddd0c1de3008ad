import type { Driver } from '../../clients/driver.ts';
import { stringsIn } from '../../fixture-server/json.ts';
import { suggestion } from '../errors.ts';
import type { Problem } from '../yaml-file.ts';

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

const INSTALL = ['node', 'packages', 'driver', 'platform', 'exe'] as const;
const TEST = ['prompt', 'config', 'server', 'model.url', 'model.key', 'model.name'] as const;
const PROMPT = ['server', 'name', 'arguments'] as const;

/** Known once the client is installed. */
export type InstallValues = Record<(typeof INSTALL)[number], string>;
/** Known once a test has begun. */
export type TestValues = Record<(typeof TEST)[number], string>;

/** One pass, so that a value which itself holds braces stays as it is. */
export function render(template: string, values: Record<string, string>): string {
  return template.replace(PLACEHOLDER, (_whole, name: string) => values[name] ?? '');
}

export function templateProblems(driver: Driver): Problem[] {
  const allowed = { programs: INSTALL, args: [...INSTALL, ...TEST], env: [...INSTALL, ...TEST], promptCommand: PROMPT };
  return Object.entries<readonly string[]>(allowed).flatMap(([field, known]) =>
    stringsIn(driver[field as keyof typeof allowed])
      .flatMap((text) => [...text.matchAll(PLACEHOLDER)])
      .filter(([, name = '']) => !known.includes(name))
      .map(([whole, name = '']) => ({
        path: [field],
        message: `${whole} is not known here.${suggestion(name, known)}`,
      })),
  );
}
