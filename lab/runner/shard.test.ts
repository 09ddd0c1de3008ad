import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Case } from '../cases/schema.ts';
import type { TestSpec } from './plan.ts';
import { type ClientPlan, type Estimate, estimateFrom, split } from './shard.ts';

const PLAIN = 'c0';

interface Named extends TestSpec {
  lane: string;
}

/** Its timeout stands for its duration. */
function spec(client: string, id: string, ms: number, transport: Transport = 'stdio', unless?: string): Named {
  const each = { id, tags: id === 'slow' ? ['slow'] : [], test: { unless } } as Case;
  return { lane: `${client} ${transport}`, case: each, transport, timeoutMs: ms };
}

function plan(id: string, tests: TestSpec[]): ClientPlan {
  return { id, version: '1.0.0', profile: 'default', tests };
}

const byTimeout: Estimate = (_client, { timeoutMs }) => timeoutMs;
const nameOf = (each: TestSpec): string => `${(each as Named).lane} ${each.case.id}`;

function names(plans: ClientPlan[], count: number): string[][] {
  return split(plans, count, PLAIN, byTimeout).map(({ tests }) => tests.map(nameOf).sort());
}

const caseId = fc.nat(12).map((number) => `c${number}`);
const row = fc.record({
  id: caseId,
  transport: fc.constantFrom<Transport>('stdio', 'http'),
  ms: fc.oneof(fc.nat(5000), fc.nat(200_000)),
  unless: fc.option(caseId, { nil: undefined, freq: 2 }),
});
const anyPlans = fc
  .array(fc.uniqueArray(row, { selector: ({ id, transport }) => id + transport, maxLength: 20 }), { maxLength: 5 })
  .map((clients) =>
    clients.map((rows, at) =>
      plan(
        `client${at}`,
        rows.map(({ id, ms, transport, unless }) => spec(`client${at}`, id, ms, transport, unless)),
      ),
    ),
  );
const counts = fc.integer({ min: 1, max: 9 });

test('every test is in one shard, with those that it depends on, and only the plain call is in more', () => {
  fc.assert(
    fc.property(anyPlans, counts, (plans, count) => {
      const shards = names(plans, count);
      const all = plans.flatMap(({ tests }) => tests as Named[]);
      expect(shards.length).toBeLessThanOrEqual(count);
      for (const each of all) {
        const [home, ...more] = shards.flatMap((shard) =>
          shard.filter((name) => name === nameOf(each)).map(() => shard),
        );
        expect(home).toBeDefined();
        if (each.case.id === PLAIN) continue;
        expect(more).toEqual([]);
        const needed = all.filter(
          ({ lane, case: { id } }) => lane === each.lane && [PLAIN, each.case.test.unless].includes(id),
        );
        expect(home).toEqual(expect.arrayContaining(needed.map(nameOf)));
      }
    }),
  );
});

test('the order in which clients and cases are named makes no difference', () => {
  fc.assert(
    fc.property(anyPlans, counts, (plans, count) => {
      const reversed = plans.map((each) => ({ ...each, tests: each.tests.toReversed() })).reverse();
      expect(names(reversed, count)).toEqual(names(plans, count));
    }),
  );
});

test('a plan of many tests is split evenly, and few clients are in two shards', () => {
  const times = fc.array(fc.integer({ min: 500, max: 5000 }), { minLength: 100, maxLength: 150 });
  fc.assert(
    fc.property(fc.array(times, { minLength: 4, maxLength: 8 }), counts, (clients, count) => {
      const plans = clients.map((each, at) =>
        plan(
          `client${at}`,
          each.map((ms, id) => spec(`client${at}`, `c${id}`, ms)),
        ),
      );
      const shards = split(plans, count, PLAIN, byTimeout);
      const spent = shards.map(({ ms }) => ms);
      expect(shards).toHaveLength(count);
      expect(Math.max(...spent) / Math.min(...spent)).toBeLessThan(1.2);
      const plain = shards.flatMap(({ tests }) => tests).filter((each) => each.case.id === PLAIN);
      expect(plain.length).toBeLessThan(clients.length + 2 * count);
    }),
    { numRuns: 30 },
  );
});

test('a long test gets a shard to itself, and shards beyond the tests get nothing', () => {
  const plans = [plan('a', [spec('a', 'x', 10), spec('a', 'y', 900), spec('a', 'z', 10)])];
  expect(names(plans, 2)).toEqual([['a stdio y'], ['a stdio x', 'a stdio z']]);
  expect(names(plans, Number.MAX_SAFE_INTEGER)).toHaveLength(3);
});

test("a test that was never timed takes its client's usual time, or its case's, or a default", () => {
  const cells = Object.entries({ x: 100, y: 200, z: 900 }).map(([id, durationMs]) => ({
    client: { id: 'a' },
    profile: 'default',
    case: id,
    transport: 'stdio' as const,
    durationMs,
  }));
  const time = (client: string, id: string) => estimateFrom(cells)(plan(client, []), spec(client, id, 60_000));
  expect([time('a', 'z'), time('a', 'new'), time('b', 'z'), time('b', 'new')]).toEqual([900, 200, 900, 3000]);
  expect(time('a', 'slow')).toBe(60_000);
});
