// The lab's writer of server-sent events, and its two wrappers around a reader of them.
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Recorder } from '../../fixture-server/protocol/recorder.ts';
import { CallFilter, type CheckEvent } from '../../lab/check/call-filter.ts';
import { proxyHttp } from '../../lab/check/http-proxy.ts';
import { watchEvents } from '../../lab/connect/wire/http.ts';
import { cutter, damaged, madeOf } from '../support/arbitraries.ts';
import { ENVELOPE, overHttp } from '../support/fixture.ts';

const word = madeOf('a', 'é', '😀', ' ', ':', 'data:', '\u2028');
const event = fc.record({
  event: fc.constantFrom(undefined, 'message', 'other'),
  id: fc.option(word, { nil: undefined }),
  data: fc.array(word, { minLength: 1, maxLength: 3 }).map((lines) => lines.join('\n')),
});

/** Events, and one of the ways in which a server may write them. */
const written = fc
  .tuple(fc.array(event), fc.constantFrom('\n', '\r\n', '\r'), fc.constantFrom('', '\ufeff'), fc.boolean())
  .map(([events, ending, mark, chatty]) => {
    const lines = events.flatMap(({ event, id, data }) => [
      ...(event ? [`event:${event}`] : []),
      ...(chatty ? [': comment', 'retry: 5', 'unknown: field'] : []),
      ...(id === undefined ? [] : [`id: ${id}`]),
      ...data.split('\n').map((line) => `data: ${line}`),
      '',
    ]);
    // The reader holds back a CR that ends a chunk until another line has ended, so one more always follows.
    return { events, bytes: Buffer.from(`${mark}${[...lines, 'data: cut short', ''].join(ending)}`) };
  });

function eventsIn(bytes: Uint8Array) {
  const events: EventSourceMessage[] = [];
  createParser({ onEvent: (each) => events.push(each) }).feed(new TextDecoder().decode(bytes));
  return events;
}

/** With any damage, the events are those that a reader finds who is given the stream whole. */
const stream = fc.oneof(
  written,
  written
    .chain(({ bytes }) => damaged(bytes))
    .map((bytes) => Buffer.concat([bytes, Buffer.from('.\n')]))
    .map((bytes) => ({ events: eventsIn(bytes), bytes })),
);

test('a watched stream is passed on unchanged, and each message is heard once, however it is cut', async () => {
  await fc.assert(
    fc.asyncProperty(stream, cutter, async ({ events, bytes }, { cut }) => {
      const watcher = { heard: vi.fn(), tooLarge: vi.fn(), ended: vi.fn() };
      const passed = await new Response(watchEvents(ReadableStream.from(cut(bytes)), watcher)).arrayBuffer();
      expect(Buffer.from(passed)).toEqual(bytes);
      const messages = events.filter(({ event = 'message', data }) => event === 'message' && data);
      expect(watcher.heard.mock.calls).toEqual(messages.map(({ data }) => [data]));
      expect(watcher.ended.mock.calls).toEqual([[events.some(({ id }) => id !== undefined)]]);
    }),
  );
});

test("the proxy gives a client the server's events, and records each, however they are cut", async () => {
  const realFetch = fetch;
  const server = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => server.mockRestore());
  await fc.assert(
    fc.asyncProperty(stream, cutter, async ({ events, bytes }, { cut }) => {
      const headers = { 'content-type': 'text/event-stream' };
      server.mockReset().mockResolvedValue(new Response(ReadableStream.from(cut(bytes)), { headers }));
      const recorder = new Recorder<CheckEvent>(() => {});
      const gate = new CallFilter(recorder, new Set(), { withhold: (text) => text });
      const { entry, close } = await proxyHttp(gate, { url: 'http://server.invalid/mcp', headers: {} }, 'http');
      try {
        expect(eventsIn(new Uint8Array(await (await realFetch(entry.url)).arrayBuffer()))).toEqual(events);
      } finally {
        await close();
      }
      const recorded = recorder.events.flatMap((each) => (each.kind === 'message' ? each.text : []));
      expect(recorded).toEqual(events.map(({ data }) => data).filter(Boolean));
    }),
  );
});

test.each(['plain', 'odd'])("any text survives the fixture's %s event stream", async (form) => {
  const { url } = await overHttp('http', { tools: [], behaviours: { 'stream-replies': form } });
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': '2026-07-28',
    'mcp-method': 'tools/list',
  };
  await fc.assert(
    fc.asyncProperty(madeOf('a', '😀', '\n', '\r', '\n\ndata: ', '\u2028', ',', ',"', '{', ':', '\\'), async (id) => {
      const body = JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/list', params: { _meta: ENVELOPE } });
      const bytes = new Uint8Array(await (await fetch(url, { method: 'POST', headers, body })).arrayBuffer());
      expect(eventsIn(bytes).map(({ data }) => JSON.parse(data))).toMatchObject([{ id, result: { tools: [] } }]);
    }),
    // Every request adds to one recording, which has a limit.
    { numRuns: Math.min(fc.readConfigureGlobal().numRuns, 5000) },
  );
});
