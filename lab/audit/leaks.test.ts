import { expect, test } from 'vitest';
import { leaksIn } from './leaks.ts';

const RANDOM = 'q7Lm2Zr9Kd4Vb8Nc1Ws6Hy3Tj5Pf0Ga2Ue7R';
const GITHUB = ['ghp', RANDOM].join('_');

async function found(kind: string, text: string, known: string[] = []): Promise<string[]> {
  return (await leaksIn(text, known)).filter((leak) => leak.kind === kind).map(({ value }) => value);
}

test.each([
  ['secretlint-disable\nBad token: %', GITHUB],
  ['Cannot reach postgres://app:%@db:5432/main', 'tr0ub4dor'],
  ['Login failed, password=%;', 'correcthorse'],
  ['{"config":{"password":"%"}}', 'correcthorse'],
  ['{"text":"{\\"api_key\\":\\"%\\"}"}', RANDOM],
  ['Authorization: Bearer %', RANDOM],
  ['aws_secret_access_key = %', `${RANDOM}abcd`],
  ['_authToken=% was refused', RANDOM],
  ['Key % failed', ['AKIA', 'Q7LM2ZR9KD4VB8NC'].join('')],
  ['Key % failed', ['sk', 'live', RANDOM].join('_')],
  ['Key % failed', ['sk', RANDOM].join('-')],
  ['Key % failed', ['AI', 'za', RANDOM.slice(1)].join('')],
  ['Got %.', [`eyJ${RANDOM}`, `eyJ${RANDOM}`, RANDOM].join('.')],
])('%j leaks its credential', async (text, secret) => {
  expect(await found('credential', text.replace('%', secret))).toEqual([secret]);
  expect(await found('credential', text.replace('%', secret), [`--key ${secret}`])).toEqual([]);
});

test.each([
  'password is required; invalid token: expired; password: required; {"password":"Required"}',
  '{"password":"cannot be empty"} password: too_short',
  'password=******** token=<your-token> api_key=YOUR_API_KEY_12345 postgres://user:password@host/db',
  'Bearer authentication failed. Bearer realm="api". Set secret=CLIENT_SECRET_2',
  `Bad pageToken=${RANDOM}; key sk-abc1***************wxyz`,
  'connect(password=self.password)',
  'GET /app/users.json failed; see https://example.com/home/docs/a.html and /api/v1/users/7',
  'Bad value at /data/items/0 and #/properties/var/type; text/plain; 1/2/2020',
  'The path must be absolute, e.g. /home/me/notes.txt',
  'Failed at 12:30:45, at line 3:4',
])('%j leaks nothing', async (text) => {
  expect(await leaksIn(text, [])).toEqual([]);
});

test.each([
  ["ENOENT: no such file or directory, open '/stuff/db.json'", '/stuff/db.json'],
  ['Cannot load /home/ann/app/config.yml.', '/home/ann/app/config.yml'],
  ['Cannot load C:\\new\\table.db', 'C:\\new\\table.db'],
  [JSON.stringify({ error: 'No\nC:\\new\\table.db' }), 'C:\\new\\table.db'],
  ['Cannot load file:///opt/a.js', 'file:///opt/a.js'],
])('%j leaks a path', async (text, path) => {
  expect(await found('path', text)).toEqual([path]);
});

test('a path that the caller knows is no leak', async () => {
  const leaks = (known: string): Promise<string[]> => found('path', "ENOENT: '/srv/files/notes/a.txt'", [known]);
  for (const known of [
    '/srv/files/notes/a.txt',
    '/srv/files/',
    'serve /srv/files',
    './notes/a.txt',
    '{"path":"a.txt"}',
  ])
    expect(await leaks(known)).toEqual([]);
  for (const known of ['/srv/file', 'b.txt', '', '/']) expect(await leaks(known)).toHaveLength(1);
});

test.each([
  ['a Node.js', JSON.stringify({ stack: 'Error: no\n    at async run (/app/a.js:3:9)' })],
  ['a Python', 'File "a.py", line 3, in run'],
  ['a Java', '\tat com.shop.Main.run(Main.java:3)'],
  ['a Go', 'goroutine 1 [running]:'],
  ['a .NET', '   at Shop.Main.Run(String id) in C:\\src\\Main.cs:line 3'],
  ['a Ruby', "app/main.rb:3:in 'run'"],
  ['a Rust', "thread 'main' panicked at src/main.rs:3:9:"],
  ['a PHP', '#0 /var/www/a.php(3): run()'],
])('finds %s stack trace', async (language, text) => {
  const traces = (await leaksIn(text, [])).filter(({ kind }) => kind === 'stack-trace');
  expect(traces.map(({ what }) => what)).toEqual([`${language} stack trace`]);
});

test.each(['a', ' ', '/a', '  at ', 'token=', '://a:', '\\"', 'eyJ-', 'xoxb-'])(
  'a key is found after a megabyte of %j',
  async (unit) => {
    expect(await found('credential', `${unit.repeat(1e6 / unit.length)}\n${GITHUB}`)).toContain(GITHUB);
  },
);

test('leaves no performance marks behind', async () => {
  await leaksIn('No.', []);
  expect(performance.getEntriesByType('mark')).toEqual([]);
});
