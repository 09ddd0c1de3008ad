import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { compiled } from '../lab/system/paths.ts';
import { scratch } from './support/lab.ts';

const ON_FIRST_USE = /^(pg|playwright-core|pngjs|jpeg-js|@secretlint\/.*|selfsigned|jiti|execa|open)$/;

/** The names of all that a module imports as it loads. */
function importsOf(...path: string[]): string[] {
  const dir = scratch({
    'hooks.mjs': `import { appendFileSync } from 'node:fs';
      export function resolve(name, context, next) {
        appendFileSync(new URL('imports', import.meta.url), name + '\\n');
        return next(name, context);
      }`,
    'main.mjs': `import { register } from 'node:module';
      register('./hooks.mjs', import.meta.url);
      await import(${JSON.stringify(pathToFileURL(compiled(...path)))});`,
  });
  const { status, stderr } = spawnSync(process.execPath, [join(dir, 'main.mjs')], { encoding: 'utf8', input: '' });
  expect(status, stderr).toBe(0);
  return readFileSync(join(dir, 'imports'), 'utf8').split('\n');
}

test.each(['index.ts', 'cli/commands/run.ts'])('lab/%s loads no package that can wait for its first use', (file) => {
  const imports = importsOf('lab', file);
  expect(imports).toContain('zod');
  expect(imports.filter((name) => ON_FIRST_USE.test(name))).toEqual([]);
});
