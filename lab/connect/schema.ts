// A server's own JSON Schemas, which may be wrong, huge or built to run for ever.
import { createContext, Script } from 'node:vm';
import { Ajv, type ErrorObject, MissingRefError, type Options } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { asArray, asObject, asString, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { codeOf } from '../util/errors.ts';
import { resolveRef } from '../util/json-pointer.ts';

const LIMIT_MS = 1000;
const OPTIONS: Options = {
  strict: false,
  logger: false,
  unicodeRegExp: false,
  inlineRefs: false,
  addUsedSchema: false,
};

const sandbox = createContext({});
const work = new Script('work()');

/** Undefined where it takes too long. Only a script can be stopped in the middle of a regular expression. */
export function briefly<T>(task: () => T): T | undefined {
  sandbox.work = task;
  try {
    return work.runInContext(sandbox, { timeout: LIMIT_MS });
  } catch (error) {
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}

type Dialect = typeof Ajv | typeof Ajv2019 | typeof Ajv2020;

/** With no `$schema` it is 2020-12, but many a schema was written for draft 7, and clients take those too. */
function dialectsOf({ $schema }: JsonObject): Dialect[] {
  const declared = asString($schema);
  if (declared === undefined) return [Ajv2020, Ajv];
  if (/2020-12/.test(declared)) return [Ajv2020];
  if (/2019-09/.test(declared)) return [Ajv2019];
  return /draft-0[67]/.test(declared) ? [Ajv] : [];
}

const checkers = new Map<Dialect, Ajv>();

function complaint([error]: ErrorObject[]): string {
  return `${error?.instancePath || 'the value'} ${error?.message}`;
}

/** The dialect that it is valid in, or else why the first will not have it. */
function classify({ $schema, ...bare }: JsonObject): Dialect | string | undefined {
  const [first, second] = dialectsOf({ $schema }).map((dialect) => {
    const ajv = checkers.get(dialect) ?? new dialect(OPTIONS);
    checkers.set(dialect, ajv);
    return ajv.validateSchema(bare) ? dialect : complaint(ajv.errors ?? []);
  });
  return typeof second === 'function' && typeof first === 'string' ? second : first;
}

function compile(dialect: Dialect, { $schema: _, $async: __, ...bare }: JsonObject): ReturnType<Ajv['compile']> {
  const ajv = new dialect({ ...OPTIONS, validateSchema: false, addUsedSchema: true });
  formats.default(ajv);
  return ajv.compile(bare);
}

/** Why this is not a usable JSON Schema. One that refers to itself through a property is usable. */
export function schemaFault(schema: unknown): string | undefined {
  if (!isObject(schema)) return undefined;
  const dialect = classify(schema);
  if (typeof dialect === 'string') return `is not valid JSON Schema: ${dialect}`;
  if (!dialect || !JSON.stringify(schema).includes('"$ref"')) return undefined;
  try {
    briefly(() => compile(dialect, schema)({}));
  } catch (error) {
    if (error instanceof RangeError) return 'has a $ref that leads back to itself with nothing between';
    if (error instanceof MissingRefError && !/json-schema\.org/.test(error.missingRef))
      return `has a $ref to ${error.missingRef}, which it does not hold`;
  }
  return undefined;
}

/** How a value departs from a schema. Undefined where it fits, and where that cannot be told. */
export function mismatchOf(schema: unknown, value: unknown): string | undefined {
  const dialect = classify(asObject(schema));
  if (typeof dialect !== 'function') return undefined;
  try {
    return briefly(() => {
      const validate = compile(dialect, asObject(schema));
      return validate(value) ? undefined : complaint(validate.errors ?? []);
    });
  } catch {
    return undefined;
  }
}

/** A schema with its local `$ref` followed and its `allOf` folded in, one level deep. */
export function resolved(schema: unknown, root: unknown, budget = { steps: 40 }): JsonObject {
  const { $ref, allOf, ...own } = asObject(schema);
  if (budget.steps-- <= 0) return own;
  const parts = [resolveRef(root, $ref), ...asArray(allOf)].filter(isObject);
  const all = [...parts.map((part) => resolved(part, root, budget)), own];
  const merged = (each: JsonObject[]): JsonObject => Object.fromEntries(each.flatMap(Object.entries));
  const properties = merged(all.map((part) => asObject(part.properties)));
  return { ...merged(all), properties, required: all.flatMap((part) => part.required ?? []) };
}
