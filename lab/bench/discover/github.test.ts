import { Hono } from 'hono';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { listenOnLoopback, type NodeApp } from '../../../fixture-server/transports/loopback.ts';
import { GitHub } from './github.ts';

type Reply = [status: number, headers?: Record<string, string>, message?: string];

afterEach(() => void vi.unstubAllEnvs());

/** Gives these replies in turn, and then 200. */
async function standIn(replies: Reply[], token = '') {
  vi.stubEnv('GITHUB_TOKEN', token);
  const seen: (string | undefined)[] = [];
  const waits: number[] = [];
  const app: NodeApp = new Hono();
  app.get('*', ({ req }) => {
    const [status, headers = {}, message] = replies[seen.push(req.header('authorization')) - 1] ?? [200];
    return Response.json({ message }, { status, headers });
  });
  const { origin, close } = await listenOnLoopback(app);
  onTestFinished(close);
  const wait = async (ms: number) => void waits.push(Math.round(ms / 1000));
  return { github: new GitHub({ url: origin, onWarning: () => {}, wait }), origin, seen, waits };
}

function spent(seconds: number) {
  return { date: new Date(1e12).toUTCString(), 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${1e9 + seconds}` };
}

async function pagesOf(github: GitHub, pages: number) {
  let count = 0;
  for await (const _ of github.search('repositories', pages)) count++;
  return count;
}

const SECONDARY: Reply = [403, {}, 'You have exceeded a secondary rate limit.'];

test.each<[string, Reply[], number[]]>([
  ['retry-after', [[429, { 'retry-after': '7', ...spent(50) }]], [7]],
  ['the reset of a primary limit', [[403, spent(30)]], [31]],
  ['a minute and then two for a secondary limit', [SECONDARY, SECONDARY], [60, 120]],
  ['a moment after a fault', [[502], [503]], [1, 2]],
])('it waits for %s', async (_, replies, expected) => {
  const { github, waits } = await standIn(replies);
  expect(await github.get('a')).toEqual({});
  expect(waits).toEqual(expected);
});

test('it sends nothing once the limit is spent, and searches have their own', async () => {
  const { github, seen } = await standIn([[200, spent(1790)]]);
  await github.get('a');
  await expect(github.get('b')).rejects.toThrow('Come back in 30 min, or set GITHUB_TOKEN');
  expect(seen).toEqual([undefined]);
  expect(await pagesOf(github, 1)).toBe(1);
});

test('it gives up after three tries, and does not repeat a plain refusal', async () => {
  const { github, seen } = await standIn([[403, {}, 'Blocked'], ...Array(9).fill([429, { 'retry-after': '1' }])]);
  await expect(github.get('a')).rejects.toThrow('GitHub answered 403. Blocked');
  await expect(github.get('a')).rejects.toThrow('rate limit');
  await expect(github.get('a')).rejects.toThrow('rate limit');
  expect(seen).toHaveLength(4);
});

test('links and redirects are followed within the API, and the token goes nowhere else', async () => {
  const other = await standIn([]);
  const next: Reply = [200, { link: '</first>; rel="prev", </more>; rel="next"' }];
  const away: Reply[] = [
    [200, { link: `<${other.origin}/more>; rel="next"` }],
    [301, { location: other.origin }],
  ];
  const { github, seen } = await standIn([next, [301, { location: '/moved' }], next, ...away], 'token');
  expect(await pagesOf(github, 2)).toBe(2);
  await expect(pagesOf(github, 2)).rejects.toThrow('did not follow');
  await expect(github.get('a')).rejects.toThrow('did not follow');
  expect([seen, other.seen]).toEqual([Array(5).fill('Bearer token'), []]);
});
