// A case's own hash covers all of it. These two tell a change that needs a new run from one that needs a new verdict.
import { asObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { Test } from '../cases/schema.ts';
import { JUDGE_VERSION, lastJudgeChange } from '../judge/versions.ts';
import { digestOf } from '../util/digest.ts';

/** Whether an entry of a case's `uses` is a part of the judge. The others are parts of the fixture. */
export function isCheck(name: string): boolean {
  return name.startsWith('check:');
}

function revisionsWhere(uses: unknown, wanted: (name: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(asObject(uses)).filter(([name]) => wanted(name)));
}

/** Covers what a case does to a client. It takes a stored definition of any age. */
export function experimentHash({ server, revisions, ask, client, timeout, uses }: JsonObject): string {
  return digestOf({
    // The fixture speaks the revisions that the case applies to, unless the case names others.
    server: { ...asObject(server), speaks: asObject(server).speaks ?? revisions },
    ask,
    client,
    timeout,
    uses: revisionsWhere(uses, (name) => !isCheck(name)),
  });
}

/** Covers how a recording of a case is decided, by this version of the judge. */
export function judgingHash(test: Test, judgeVersion: number = JUDGE_VERSION): string {
  const { given, expect, rules, requires, capability, revisions, transports, needs, uses } = test;
  return digestOf({
    given,
    expect,
    rules,
    requires,
    capability,
    revisions,
    transports,
    needs,
    uses: revisionsWhere(uses, isCheck),
    judge: lastJudgeChange(test, judgeVersion),
  });
}
