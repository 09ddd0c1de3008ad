// The findings that a server's author has accepted. Any other fails the gate.
import { existsSync } from 'node:fs';
import { stringify } from 'yaml';
import { z } from 'zod';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { replaceFile } from '../system/files.ts';
import { readText } from '../system/text-file.ts';
import { readYamlFile } from '../system/yaml-file.ts';
import { UsageError } from '../util/errors.ts';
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

export interface CheckGate {
  fresh: CheckFinding[];
  /** Accepted for a client that was checked to the end, and no longer found. */
  gone: Accepted[];
}

const keyOf = (each: Pick<Accepted, 'client' | 'tool' | 'case'>): string =>
  JSON.stringify([each.client, each.case, each.tool]);

export function readBaseline(file: string, mayBeNew: boolean): Accepted[] {
  if (!existsSync(file)) {
    if (mayBeNew) return [];
    throw new UsageError(`${file}: there is no such baseline. --update-baseline writes it.`);
  }
  // A whole report is far quicker to read as JSON.
  return (
    baselineSchema.safeParse(tryParse(readText(file))).data ??
    readYamlFile(file, baselineSchema, undefined, { findings: [] })
  ).findings;
}

export function gateOf({ findings, clients }: CheckReport, accepted: Accepted[]): CheckGate {
  const [before, now] = [new Set(accepted.map(keyOf)), new Set(findings.map(keyOf))];
  const settled = new Set(clients.filter(({ inconclusive }) => !inconclusive).map(({ id }) => id));
  return {
    fresh: findings.filter((each) => !before.has(keyOf(each))),
    gone: accepted.filter((each) => settled.has(each.client) && !now.has(keyOf(each))),
  };
}

/** It keeps the entries of the clients that were not checked, and each entry's reason. */
export function writeBaseline(file: string, accepted: Accepted[], { fresh, gone }: CheckGate): void {
  const added = fresh.map(({ client, tool, case: id }) => ({ client, tool, case: id }));
  const entries = new Map(
    [...accepted.filter((each) => !gone.includes(each)), ...added].map((each) => [keyOf(each), each]),
  );
  const findings = [...entries].sort(([a], [b]) => compareText(a, b)).map(([, each]) => each);
  replaceFile(file, [file.endsWith('.json') ? `${JSON.stringify({ findings }, null, 2)}\n` : stringify({ findings })]);
}
