// A baseline is a file of what its owner has accepted. Each kind has its own schema, and all are read and rewritten here.
import { existsSync } from 'node:fs';
import { Document, isMap, isNode, visit, type YAMLMap } from 'yaml';
import type { z } from 'zod';
import { isObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { replaceFile } from '../system/files.ts';
import { readText } from '../system/text-file.ts';
import { readYamlFile, yamlDocument } from '../system/yaml-file.ts';
import { UsageError } from '../util/errors.ts';

/**
 * `empty` is what a blank file means, and a missing one that `mayBeNew`.
 * @throws UsageError where the file is missing, or does not fit the schema.
 */
export function readBaselineFile<T>(file: string, schema: z.ZodType<T>, empty: T, mayBeNew: boolean): T {
  if (existsSync(file)) return readYamlFile(file, schema, undefined, empty);
  if (mayBeNew) return empty;
  throw new UsageError(`${file}: there is no such baseline. --update-baseline writes it.`);
}

export interface BaselineChanges<Found, Entry> {
  /** Found, and not in the baseline. */
  fresh: Found[];
  /** In the baseline, and no longer found. */
  gone: Entry[];
}

/** For a baseline that lists findings. Those in neither list are the same as before. */
export function compareWithBaseline<Found, Entry>(
  found: Found[],
  entries: Entry[],
  keyOf: (each: Found | Entry) => string,
): BaselineChanges<Found, Entry> {
  const before = new Set(entries.map(keyOf));
  const now = new Set(found.map(keyOf));
  return {
    fresh: found.filter((each) => !before.has(keyOf(each))),
    gone: entries.filter((each) => !now.has(keyOf(each))),
  };
}

export function commentsIn(...nodes: unknown[]): string[] {
  const found: unknown[] = [];
  for (const node of nodes.filter(isNode))
    visit(node, { Node: (_key, { commentBefore, comment }) => void found.push(commentBefore, comment) });
  return found.filter((each) => typeof each === 'string');
}

/** Entries that share an anchor may come to differ, so each gets a copy. */
function expandAliases(document: Document): void {
  visit(document, {
    Alias(_key, alias) {
      const { comment, commentBefore } = alias;
      return Object.assign(alias.resolve(document)?.clone() as YAMLMap, { anchor: undefined, comment, commentBefore });
    },
  });
}

function openDocument(file: string): Document {
  if (!existsSync(file)) return new Document(null);
  // A whole report may serve as a baseline, and is far quicker to read as JSON.
  const json = tryParse(readText(file));
  return isObject(json) ? new Document(json) : yamlDocument(file);
}

/**
 * Rewrites a baseline that `readBaselineFile` has accepted, or makes it. What `edit` leaves alone stays as people wrote
 * it, with their comments. `preamble` is the comment at the top of a new file.
 */
export function editBaselineFile(file: string, edit: (document: Document) => void, preamble?: string): void {
  const document = openDocument(file);
  const hasComments = Boolean(document.commentBefore ?? document.comment) || commentsIn(document.contents).length > 0;
  if (!isMap(document.contents)) {
    document.commentBefore ??= document.contents?.commentBefore ?? document.comment ?? preamble ?? null;
    document.comment = null;
    document.contents = document.createNode({});
    (document.contents as YAMLMap).flow = false;
  }
  expandAliases(document);
  edit(document);
  const asJson = /\.json$/i.test(file) && !hasComments;
  replaceFile(file, [asJson ? `${JSON.stringify(document.toJS(), null, 2)}\n` : document.toString({ lineWidth: 0 })]);
}
