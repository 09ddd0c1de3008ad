import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { eventsOf } from '../../../lab/recording/events.ts';
import { overStdio } from '../../../test/support/fixture.ts';
import { jsonLines } from '../../../test/support/lab.ts';

const ping = (id: string) => `{"jsonrpc":"2.0","id":${id},"method":"ping"}`;

test('odd input is recorded as it came, and answered as JSON-RPC says', async () => {
  const { recorder, command, args } = await overStdio();
  const relay = spawn(command, args);
  const output = text(relay.stdout);
  const split = Buffer.from(`${ping('"😀"')}\n`);
  const cut = split.indexOf(0xf0) + 2;
  relay.stdin.write(
    Buffer.concat([Buffer.from(`{oops\n\n${ping('1')}\r\n`), Buffer.from([0xff, 0x0a]), split.subarray(0, cut)]),
  );
  await once(relay.stdout, 'readable');
  await sleep(20);
  relay.stdin.end(Buffer.concat([split.subarray(cut), Buffer.from(ping('9007199254740993'))]));

  const answers = await output;
  expect(answers).toContain('{"jsonrpc":"2.0","id":9007199254740993,"result":{}}');
  expect(answers).toContain('{"jsonrpc":"2.0","id":"😀","result":{}}');
  expect(jsonLines<{ error?: { code: number } }>(answers).flatMap(({ error }) => error?.code ?? [])).toEqual([
    -32700, -32700,
  ]);
  const received = eventsOf(recorder.events, 'message').filter(({ from }) => from === 'client');
  expect(received.map(({ text, ending, base64 }) => [text, ending, base64])).toEqual([
    ['{oops', undefined, undefined],
    ['', undefined, undefined],
    [ping('1'), 'crlf', undefined],
    ['\ufffd', undefined, '/w=='],
    [ping('"😀"'), undefined, undefined],
    [ping('9007199254740993'), 'none', undefined],
  ]);
});

test('every start and end of the server is in the one recording', async () => {
  const { recorder, command, args } = await overStdio();
  for (const signal of ['SIGTERM', 'SIGKILL', undefined] as const) {
    const relay = spawn(command, args, { env: { COPIED: 'Bearer the-key', OTHER: 'private' } });
    relay.stdin.write(`${ping('1')}\n`);
    await once(relay.stdout, 'data');
    if (signal) relay.kill(signal);
    else relay.stdin.end();
    await once(relay, 'exit');
  }
  await vi.waitFor(() => expect(eventsOf(recorder.events, 'server-stop')).toHaveLength(3));
  expect(
    eventsOf(recorder.events, 'server-stop')
      .map(({ connection, how }) => `${connection} ${how}`)
      .sort(),
  ).toEqual(['1 signal', '2 killed', '3 stdin-closed']);
  expect(eventsOf(recorder.events, 'server-start')[0]).toMatchObject({ env: {}, keyIn: ['COPIED'] });
  expect(JSON.stringify(recorder.events)).not.toContain('private');
  expect(recorder.events.map(({ seq }) => seq)).toEqual(recorder.events.map((_event, index) => index + 1));
});

test.each(['"from":"client"', '"from":"server"'])(
  'nothing is sent when the journal cannot take %s',
  async (refused) => {
    const { recorder, command, args } = await overStdio(undefined, (line) => {
      if (line.includes(refused)) throw new Error('ENOSPC');
    });
    const relay = spawn(command, args);
    relay.stdin.end(`${ping('1')}\n`);
    expect(await text(relay.stdout)).toBe('');
    expect(recorder.fatalFault).toEqual({ cause: 'journal-failed', detail: expect.stringContaining('ENOSPC') });
  },
);
