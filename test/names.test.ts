import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../lab/system/paths.ts';
import { groupBy } from '../lab/util/collections.ts';

test('no two exported types share a name, so that a search finds the one that is meant', () => {
  const files = ['lab', 'fixture-server', 'clients']
    .flatMap((folder) => readdirSync(join(PACKAGE_ROOT, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => /\.c?tsx?$/.test(file));
  const types = files.flatMap((file) => {
    const found = readFileSync(join(PACKAGE_ROOT, file), 'utf8').matchAll(/^export (?:type|interface|class) (\w+)/gm);
    return [...found].map(([, name]) => ({ name, file }));
  });
  expect(types.length).toBeGreaterThan(100);
  expect([...groupBy(types, ({ name }) => name).values()].filter(({ length }) => length > 1)).toEqual([]);
});
