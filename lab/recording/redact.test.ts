import { expect, test } from 'vitest';
import { redactFields, redactor } from './redact.ts';
import { secretsOfCommand } from './secrets.ts';

const redact = redactor({
  paths: [
    ['/base', '<home>'],
    ['/base/lab', '<lab>'],
    ['/tools', '<cwd>'],
    ['C:\\Users\\Some One', '<home>'],
    ['/', '<top>'],
  ],
  secrets: ['hunter2hunter2'],
  userName: 'someone',
});

test.each([
  ['at /base/lab/x.js and /base/y', 'at <lab>/x.js and <home>/y'],
  ['projects/-base-lab-work/a', 'projects/<lab>-work/a'],
  ['{"uri":"file:///base/work"}', '{"uri":"file://<home>/work"}'],
  ['{"text":"line\\n/base/a"}', '{"text":"line\\n<home>/a"}'],
  ['{"path":"C:\\\\Users\\\\Some One\\\\a"}', '{"path":"<home>\\\\a"}'],
  ['file:///C:/Users/Some%20One/a', 'file:///<home>/a'],
  ['Bearer hunter2hunter2, sk-ant-0123456789abcdefghij', 'Bearer <secret>, <secret>'],
  ['{"someone":"run by someone"}', '{"someone":"run by <user>"}'],
  [
    'notifications/tools/list_changed /bases lab://tools/a someones',
    'notifications/tools/list_changed /bases lab://tools/a someones',
  ],
])('%s is stored as %s', (text, stored) => {
  expect(redact(text)).toBe(stored);
});

test.each([
  ['bare', 'p"a/s&s\\wörd'],
  ['in JSON', String.raw`p\"a/s&s\\wörd`],
  ['in JSON within JSON', String.raw`p\\\"a/s&s\\\\wörd`],
  ["in PHP's JSON", String.raw`p\"a\/s&s\\wörd`],
  ["in Python's JSON", 'p\\"a/s&s\\\\w\\u00f6rd'],
  ["in Go's JSON", 'p\\"a/s\\u0026s\\\\wörd'],
  ['in a URL', 'p%22a%2Fs%26s%5Cw%C3%B6rd'],
  ['in base64', Buffer.from('p"a/s&s\\wörd').toString('base64').replaceAll('=', '')],
])('a secret is masked %s', (_, spelling) => {
  expect(redactor({ paths: [], secrets: ['p"a/s&s\\wörd'] })(`[${spelling}]`)).toBe('[<secret>]');
});

test.each([
  ['postgres://app:pw@db.example/x', 'postgres://app:<secret>@db.example/x'],
  ['redis://:p@ss#1@db.example', 'redis://:<secret>@db.example'],
  [String.raw`{"u":"https:\/\/me:12345@a.example"}`, String.raw`{"u":"https:\/\/me:<secret>@a.example"}`],
])('the password in %s is masked, though nobody named it', (text, stored) => {
  expect(redact(text)).toBe(stored);
});

test.each([
  '{"url":"http://localhost:3000","email":"a@b.example"}',
  String.raw`"http://localhost:3000\nme@b.example"`,
  'http://localhost:3000?to=a@b.example http://[::1]:80/@me ssh://git@a.example:22/x',
])('%s holds no password', (text) => {
  expect(redact(text)).toBe(text);
});

test("a marker, the nonce and the case's own words stay, whatever they look like", () => {
  const [marker, nonce] = ['mk0123456789abcdef0123', 'nabcdefgh1234567'];
  const words = 'ftp://demo:sample@a.example sk-sample-sample-sample-sample';
  const sparing = redactor(
    { paths: [['/base', '<home>']], secrets: ['456789ab', 'cdefgh12'] },
    { test: { words }, nonce },
  );
  const kept = `${marker} sk-${marker} x://u:${marker}@h ${nonce} x://u:${nonce}@h lab://${nonce}/base ${words}`;
  expect(sparing(`${kept} 456789ab ftp://demo:other@h`)).toBe(`${kept} <secret> ftp://demo:<secret>@h`);
});

// A pattern that took quadratic time would need hours for each of these.
test.each(['a', ':', '://', '://a:', '\\', 'eyJ', 'sk-', 'mk0', '/bas', '--key ', 'key="', 'key: ', ' '])(
  'a megabyte of %j is read to its end',
  (piece) => {
    const text = piece.repeat(1e6 / piece.length);
    expect(redact(`${text} hunter2hunter2`).endsWith(' <secret>')).toBe(true);
    expect(secretsOfCommand(`${text.slice(0, 200_000)} ; x://u:hunter2@h`, {})).toContain('hunter2');
  },
);

test("the lab's own fields are spared, but not a client's fields of the same name", () => {
  const record = {
    kind: 'a',
    text: 'a',
    headers: { from: 'a' },
    tools: [{ status: 'a', name: 'a', inputSchema: { id: 'a', tools: [{ kind: 'a' }] } }],
  };
  expect(redactFields(record, () => 'X')).toEqual({
    kind: 'a',
    text: 'X',
    headers: { from: 'X' },
    tools: [{ status: 'a', name: 'X', inputSchema: { id: 'X', tools: [{ kind: 'X' }] } }],
  });
});

test.each([
  ['client --api-key open-sesame', {}],
  ['API_TOKEN="open-sesame" client', {}],
  ["client -H 'Authorization: Bearer open-sesame'", {}],
  ['client', { DATABASE: 'postgres://app:open%2Dsesame@db.example/x' }],
  ['client', { OPTIONS: '{"apiKey":"open-sesame"}' }],
  ['client', { MY_TOKEN: 'open-sesame' }],
])('the credential in %s with %j is found', (line, env) => {
  expect(secretsOfCommand(line, env)).toContain('open-sesame');
});

test('a key is found under any name, and a setting is not taken for one', () => {
  const line = 'client --auth client_credentials --max-tokens 10000000 --key-file ./client.pem';
  const env = { MODEL: 'claude-sonnet-4-5-20250929', REVISION: '2025-11-25', ACME: 'Zq9wR7tY5uI3oP1a' };
  expect(secretsOfCommand(line, env)).toEqual(['Zq9wR7tY5uI3oP1a']);
});
