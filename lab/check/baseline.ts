// The findings that a server's author has accepted. Any other fails the gate.
import { existsSync } from 'node:fs';
import { isSeq, type YAMLMap, YAMLSeq } from 'yaml';
import { z } from 'zod';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { type BaselineChanges, compareWithBaseline, editBaselineFile, readBaselineFile } from '../report/baseline.ts';
import { readText } from '../system/text-file.ts';
import { compareText } from '../util/text.ts';
import type { CheckReport } from './check.ts';
import type { CheckFinding } from './finding.ts';

const entrySchema = z.object({
  client: z.string(),
  tool: z.string().nullable().default(null),
  case: z.string(),
  reason: z.string().optional(),
});

/** The output of `check --json` is one too. */
const baselineSchema = z.object({ findings: z.array(entrySchema) });

export type Accepted = z.infer<typeof entrySchema>;

export type CheckGate = BaselineChanges<CheckFinding, Accepted>;

const keyOf = (each: Pick<Accepted, 'client' | 'tool' | 'case'>): string =>
  JSON.stringify([each.client, each.case, each.tool]);

export function readBaseline(file: string, mayBeNew: boolean): Accepted[] {
  // A whole report is far quicker to read as JSON.
  const report = existsSync(file) ? baselineSchema.safeParse(tryParse(readText(file))).data : undefined;
  return (report ?? readBaselineFile(file, baselineSchema, { findings: [] }, mayBeNew)).findings;
}

/** An entry counts as gone only where its client was checked to the end. */
export function gateOf({ findings, clients }: CheckReport, accepted: Accepted[]): CheckGate {
  const settled = new Set(clients.filter(({ inconclusive }) => !inconclusive).map(({ id }) => id));
  const { fresh, gone } = compareWithBaseline(findings, accepted, keyOf);
  return { fresh, gone: gone.filter(({ client }) => settled.has(client)) };
}

/** Where a whole report serves as the baseline, only the baseline's own fields are written back. */
function keepFields(map: YAMLMap, schema: z.ZodObject): YAMLMap {
  map.items = map.items.filter(({ key }) => String(key) in schema.shape);
  return map;
}

/** It keeps the entries of the clients that were not checked, and each entry's reason and comments. */
export function writeBaseline(file: string, { fresh, gone }: CheckGate): void {
  const keys = readBaseline(file, true).map(keyOf);
  editBaselineFile(file, (document) => {
    const written = keepFields(document.contents as YAMLMap, baselineSchema).get('findings');
    const list = isSeq<YAMLMap>(written) ? written : new YAMLSeq<YAMLMap>();
    const entries = new Map(list.items.map((entry, index) => [keys[index] ?? '', keepFields(entry, entrySchema)]));
    for (const each of gone) entries.delete(keyOf(each));
    // The parser gives the comment above the first entry to the list, but it has to move with that entry.
    const first = entries.get(keys[0] ?? '');
    if (first && list.commentBefore) {
      first.commentBefore = list.commentBefore;
      list.commentBefore = null;
    }
    for (const each of fresh)
      entries.set(keyOf(each), document.createNode({ client: each.client, tool: each.tool, case: each.case }));
    list.items = [...entries].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
    list.flow = entries.size === 0;
    document.set('findings', list);
  });
}
