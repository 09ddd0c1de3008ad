// The limit of results/size is the largest result that arrives whole, whatever is left of a larger one.
import { expect, test } from 'vitest';
import { reference, resultOf, scratch } from '../support/lab.ts';

test.each([
  [['--model', 'cut-text'], 2048, 'it is cut at 2,048 characters'],
  [['--model', 'preview-large'], 25_000, 'a preview of 389 characters arrives, and it is saved to a file'],
  [['--model', 'refuse-large'], 25_000, 'an error arrives in its place'],
  [['--model', 'drop-middle'], 25_000, 'its middle is dropped, leaving 25,000 characters'],
])(
  '%s',
  async (switches, limit, fate) => {
    const result = await resultOf(scratch(), reference(...switches), 'results/size');
    expect(result).toMatchObject({ status: 'partial', measurement: { text: expect.stringContaining(fate) } });
    expect(result.measurement?.value).toBeLessThanOrEqual(limit);
    expect(result.measurement?.value).toBeGreaterThanOrEqual(limit / 1.05);
    expect(JSON.stringify(result).length).toBeLessThan(100_000);
  },
  120_000,
);

test('a client with no model, whose output is cut', async () => {
  const { measurement } = await resultOf(scratch(), `${reference()} | cut -c 1-5000`, 'results/size');
  expect(measurement?.text).toMatch(/^result whole up to 4,[789]\d\d characters; at [\d,]+ it is cut at/);
});

test('a client with no limit is run once', async () => {
  const { status, measurement, traffic } = await resultOf(scratch(), reference(), 'results/size');
  expect([status, measurement?.value]).toEqual(['supported', 1_000_000]);
  expect(traffic.filter(({ kind }) => kind === 'client-step')).toEqual([]);
});
