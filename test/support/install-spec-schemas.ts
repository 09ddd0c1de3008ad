// The official conformance suite has the official JSON Schemas compiled into its one file, as object literals.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'acorn';
import { installed, installInto } from '../../lab/drivers/cache.ts';
import { SCHEMA_FOLDER, SCHEMA_PACKAGE, UNCHECKED_REVISIONS } from './spec-schemas.ts';

function schemasIn(code: string) {
  const values = parse(code, { ecmaVersion: 'latest', sourceType: 'module' })
    .body.flatMap((statement) => (statement.type === 'VariableDeclaration' ? statement.declarations : []))
    .map(({ init }) => (init ? code.slice(init.start, init.end) : ''));
  return values
    .filter((text) => text.startsWith('{$schema:') && text.includes('JSONRPCMessage:'))
    .map((text) => runInNewContext(`(${text})`));
}

export default async function setup() {
  for (const revision of UNCHECKED_REVISIONS)
    console.warn(`Revision ${revision} is not checked against its official schema. Set MCP_SPEC_SCHEMAS to check it.`);
  if (process.env.MCP_SPEC_SCHEMAS || existsSync(SCHEMA_FOLDER)) return;
  const { name, version, revisions } = SCHEMA_PACKAGE;
  const suite = await installed({ install: { npm: name, version }, source: '' }, version, () => {});
  const schemas = schemasIn(readFileSync(join(suite, 'node_modules', name, 'dist', 'index.js'), 'utf8'));
  assert.equal(
    schemas.length,
    revisions.length,
    `${name} ${version} does not have one schema for each of ${revisions}.`,
  );
  await installInto(SCHEMA_FOLDER, async (folder) => {
    for (const [index, revision] of revisions.entries())
      writeFileSync(join(folder, `${revision}.schema.json`), JSON.stringify(schemas[index]));
  });
}
