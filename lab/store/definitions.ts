import { readFileSync } from 'node:fs';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { type Definition, definitionSchema } from '../cases/schema.ts';
import { replaceFile } from '../system/files.ts';
import { tryDigest } from '../util/digest.ts';
import { definitionFile } from './layout.ts';

/** Undefined where the value is not the definition that has this hash. */
export function asDefinition(value: unknown, id: string, hash: string): Definition | undefined {
  const definition = definitionSchema.safeParse(value).data;
  return definition?.id === id && definition.hash === hash && tryDigest(definition.test) === hash
    ? definition
    : undefined;
}

/** Undefined where the definition is missing, or is not the one that has this hash. */
export function readDefinition(results: string, id: string, hash: string): Definition | undefined {
  let text: string;
  try {
    text = readFileSync(definitionFile(results, id, hash), 'utf8');
  } catch {
    return undefined;
  }
  return asDefinition(tryParse(text), id, hash);
}

/** Stores a definition once, with the prose that it had then. */
export function storeDefinition(results: string, definition: Definition): void {
  if (readDefinition(results, definition.id, definition.hash)) return;
  const text = JSON.stringify(definitionSchema.parse(definition));
  replaceFile(definitionFile(results, definition.id, definition.hash), [`${text}\n`]);
}
