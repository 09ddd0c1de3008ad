import { asArray, asObject, dig } from '../../../fixture-server/protocol/json.ts';
import { unique } from '../../util/collections.ts';
import { canonical } from '../../util/digest.ts';
import { clip } from '../../util/text.ts';
import type { SchemaChange } from '../verdict.ts';
import { type Alternative, alternativesOf } from './alternatives.ts';

/** Recursion ends when a pair comes round again. This is only for one that grows at each turn. */
const MAX_DEPTH = 100;

/** Compared in a way of their own. Any other keyword must be there with the same value. */
const SPECIAL = ['properties', 'required', 'items', 'prefixItems', 'additionalProperties', 'description', 'default'];

/** Values that say no more than leaving the keyword out. */
const IMPLIED: Record<string, unknown> = { minLength: 0, minItems: 0, minProperties: 0, uniqueItems: false };

function show(value: unknown): string {
  return clip(JSON.stringify(value), 80);
}

function name({ type, properties, ...rest }: Alternative): string {
  if ('const' in rest) return `the value ${show(rest.const)}`;
  const keys = Object.keys(asObject(properties));
  return `${type ?? 'any value'}${keys.length > 0 ? ` with ${keys.join(', ')}` : ''}`;
}

function sameKind(a: Alternative, b: Alternative): boolean {
  return a.type === b.type && canonical([a.const]) === canonical([b.const]);
}

class Comparison {
  /** The pairs being compared further up. Meeting one again is recursion that both sides share. */
  readonly #open: string[] = [];

  constructor(
    private readonly sentRoot: unknown,
    private readonly seenRoot: unknown,
  ) {}

  schemas(sent: unknown, seen: unknown, path: string): SchemaChange[] {
    const pair = JSON.stringify([sent, seen]);
    if (this.#open.length > MAX_DEPTH || this.#open.includes(pair)) return [];
    const [before, after] = [alternativesOf(sent, this.sentRoot), alternativesOf(seen, this.seenRoot)];
    this.#open.push(pair);
    const differences = [
      ...this.#branches(before, after, path),
      ...annotations(before, after).map((change) => ({ path, change })),
    ];
    this.#open.pop();
    return differences;
  }

  #branches(before: Alternative[], after: Alternative[], path: string): SchemaChange[] {
    const [only, onlyAfter] = [before[0], after[0]];
    if (only && onlyAfter && before.length === 1 && after.length === 1) return this.#keywords(only, onlyAfter, path);
    if (onlyAfter && after.length === 1 && before.length > 1 && before.every((branch) => sameKind(branch, onlyAfter))) {
      const same = before.every((branch) => this.#keywords(branch, onlyAfter, path).length === 0);
      if (!same)
        return [{ path, change: `lost the choice between ${before.length} forms of ${onlyAfter.type ?? 'value'}` }];
    }
    const unused = new Set(after);
    const differences = before.flatMap((branch): SchemaChange[] => {
      const [best] = after
        .filter((candidate) => sameKind(branch, candidate))
        .map((candidate) => ({ candidate, found: this.#keywords(branch, candidate, path) }))
        .sort((a, b) => a.found.length - b.found.length);
      if (!best) return [{ path, change: `lost the choice of ${name(branch)}` }];
      for (const each of unused) if (canonical(each) === canonical(best.candidate)) unused.delete(each);
      return best.found;
    });
    return [...differences, ...[...unused].map((branch) => ({ path, change: `now also allows ${name(branch)}` }))];
  }

  #keywords(sent: Alternative, seen: Alternative, path: string): SchemaChange[] {
    const changes = unique([...Object.keys(sent), ...Object.keys(seen)]).flatMap((key) => {
      const [a, b] = [sent, seen].map((each) => (each[key] === dig(IMPLIED, key) ? undefined : each[key]));
      if (SPECIAL.includes(key) || canonical({ value: a }) === canonical({ value: b })) return [];
      if (a === undefined) return [`gained ${key}: ${show(b)}`];
      return [b === undefined ? `lost ${key}: ${show(a)}` : `${key} changed from ${show(a)} to ${show(b)}`];
    });
    return [
      ...changes.map((change) => ({ path, change })),
      ...this.#properties(sent, seen, path),
      ...this.#items(sent, seen, path),
    ];
  }

  #properties(sent: Alternative, seen: Alternative, path: string): SchemaChange[] {
    const [before, after] = [asObject(sent.properties), asObject(seen.properties)];
    const [needed, needs] = [asArray(sent.required), asArray(seen.required)];
    const keys = new Set([...Object.keys(before), ...Object.keys(after), ...[...needed, ...needs].map(String)]);
    // A client may add an optional argument of its own to a tool that takes any other. A renamed property is not one.
    const mayAdd =
      path === '' &&
      (sent.additionalProperties ?? true) === true &&
      Object.keys(before).every((key) => Object.hasOwn(after, key));
    const differences = [...keys].flatMap((key): SchemaChange[] => {
      const at = `${path}/${key}`;
      const [had, has] = [Object.hasOwn(before, key), Object.hasOwn(after, key)];
      if (mayAdd && has && !had && !needs.includes(key) && !needed.includes(key)) return [];
      if (had !== has) return [{ path: at, change: had ? 'the property is gone' : 'the property is new' }];
      const change = needs.includes(key) ? 'became required' : 'is no longer required';
      const required = needed.includes(key) === needs.includes(key) ? [] : [{ path: at, change }];
      return [...required, ...(had ? this.schemas(before[key], after[key], at) : [])];
    });
    // Closing an object whose author named its properties and said no more takes nothing from a model.
    const merelyClosed =
      Object.keys(before).length > 0 && sent.additionalProperties === undefined && seen.additionalProperties === false;
    return [
      ...differences,
      ...(merelyClosed ? [] : this.#optional(sent.additionalProperties, seen.additionalProperties, `${path}/*`)),
    ];
  }

  #items(sent: Alternative, seen: Alternative, path: string): SchemaChange[] {
    const [before, after] = [asArray(sent.prefixItems), asArray(seen.prefixItems)];
    const placed = Array.from({ length: Math.max(before.length, after.length) }, (_item, index) =>
      this.#optional(before[index] ?? sent.items, after[index] ?? seen.items, `${path}/${index}`),
    );
    return [...placed.flat(), ...this.#optional(sent.items, seen.items, `${path}/[]`)];
  }

  #optional(sent: unknown, seen: unknown, path: string): SchemaChange[] {
    return sent === undefined && seen === undefined ? [] : this.schemas(sent ?? true, seen ?? true, path);
  }
}

/** A description or a default may move between a choice and its branches, and a description may be added to. */
function annotations(before: Alternative[], after: Alternative[]): string[] {
  const lines = before.flatMap(({ description }) => (typeof description === 'string' ? description.split('\n') : []));
  const said = after.map(({ description }) => description ?? '').join('\n');
  const defaults = (alternatives: Alternative[]): string[] =>
    alternatives.flatMap((each) => ('default' in each ? [canonical(each.default)] : []));
  return [
    ...lines.filter((line) => !said.includes(line)).map((line) => `lost description: ${show(line)}`),
    ...defaults(before)
      .filter((value) => !defaults(after).includes(value))
      .map((value) => `lost default: ${clip(value, 80)}`),
  ];
}

/**
 * Whether a difference is part of making a property required. A client that does so for its provider's strict mode
 * lets the property be null as well, in place of leaving it out.
 */
export function makesRequired({ path, change }: SchemaChange, all: SchemaChange[]): boolean {
  const required = all.some((each) => each.path === path && each.change === 'became required');
  return required && ['became required', 'now also allows null'].includes(change);
}

/**
 * How the meaning of a schema changed on its way to the model. A path names places in the arguments: `/a/b`, `/a/0`,
 * `/a/[]` for any item and `/a/*` for any other property.
 */
export function compareSchemas(sent: unknown, seen: unknown): SchemaChange[] {
  const found = new Comparison(sent, seen)
    .schemas(sent, seen, '')
    .map(({ path, change }) => ({ path: path || '/', change }));
  return [...new Map(found.map((each) => [`${each.path} ${each.change}`, each])).values()];
}
