// Plays a script to the fixture and writes down the bytes that come back. No step waits for a length of time.
import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import type { Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import type { ServerDefinition } from '../../fixture-server/core/definition.ts';
import type { Fixture } from '../../fixture-server/core/fixture.ts';
import { serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { FRAME, frame, frameReader } from '../../fixture-server/transports/stdio/frames.cjs';
import { RelayedProcess } from '../../fixture-server/transports/stdio/process.ts';
import { eventsOf } from '../../lab/recording/events.ts';
import { fixtureOf } from '../support/fixture.ts';
import { numbered, spelled } from './golden.ts';

/** A step with no `body` is for HTTP alone. A header that is null is left out. */
export interface Step {
  body?: unknown;
  verb?: string;
  path?: string;
  headers?: Record<string, string | null>;
}

/** A body that is a string is sent as it is. */
function textOf({ body }: Step): string {
  return typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
}

export const CHANGING = {
  port: /(?<=127\.0\.0\.1(:|%3A))\d{4,5}/g,
  path: /(?<=\/|%2F)[0-9a-f]{24}\b/g,
  uuid: /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g,
  time: /\d{4}-\d\d-\d\dT[\d:.]+Z/g,
};

/** Node sets these, and sets them otherwise from version to version. */
const NODE_HEADERS = /^(date|connection|keep-alive|transfer-encoding|content-length)$/;

export function headerLines(headers: [string, unknown][]): string[] {
  return headers.filter(([name]) => !NODE_HEADERS.test(name)).map(([name, value]) => `< ${name}: ${value}`);
}

/** Stops the clock, and has the fixture note each of its waits. A pause then takes no time, and a limit never passes. */
export function withoutWaiting({ progress }: Fixture, note: (line: string) => void): void {
  vi.useFakeTimers({ toFake: ['Date'], now: Math.floor(Date.now() / 1000) * 1000 });
  const until = progress.until.bind(progress);
  progress.pause = async (ms) => note(`(pauses for ${ms} ms)`);
  progress.until = (condition, ms) => {
    if (!condition()) note(`(waits for at most ${ms} ms)`);
    return until(condition, 3_600_000);
  };
  onTestFinished(() => {
    progress.end();
    vi.useRealTimers();
  });
}

/** With no pauses, the fixture has done all that it can within a few turns of the event loop. */
async function settle(): Promise<void> {
  for (let turn = 0; turn < 10; turn++) await nextTurn();
}

/** Bytes that are not whole characters, as in a write that is cut inside one, are shown in hex. */
function writeInWords(bytes: Buffer): string[] {
  const text = bytes.toString();
  if (bytes.length > 4000)
    return [`${bytes.length} bytes, SHA-256 ${createHash('sha256').update(bytes).digest('hex')}`];
  const isWhole = Buffer.from(text).equals(bytes);
  return spelled(
    '',
    isWhole
      ? text
      : bytes.toString('latin1').replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`),
  );
}

/** Stands in for the relay, so that each write is seen by itself. */
export async function onStdio(server: ServerDefinition, steps: Step[]): Promise<string[]> {
  const lines: string[] = [];
  const { fixture } = fixtureOf(server);
  withoutWaiting(fixture, (line) => lines.push(line));
  const write = frameReader((type, payload) => {
    const label = type === FRAME.data ? '<' : type === FRAME.stderr ? '< stderr' : '< exit';
    lines.push(...writeInWords(payload).map((line, index) => `${index === 0 ? label : ' '} ${line}`));
    if (type === FRAME.stderr) setImmediate(() => socket.emit('data', frame(FRAME.stderr)));
  });
  const end = (last: Buffer): void => {
    socket.writable = false;
    write(last);
  };
  const socket = Object.assign(new EventEmitter(), { writable: true, write, end });
  new RelayedProcess(socket as unknown as Socket, fixture, { variables: [], key: 'the-key' });
  for (const step of steps.filter(({ body, verb, path, headers }) => body && !verb && !path && !headers)) {
    lines.push(`> ${textOf(step)}`);
    socket.emit('data', frame(FRAME.data, `${textOf(step)}\n`));
    await settle();
  }
  socket.emit('data', frame(FRAME.end));
  await settle();
  return numbered(lines, CHANGING);
}

/** The headers in which a stateless request repeats its body. */
function mirrored({ body }: Step): Record<string, string> {
  const { method, params } = Object(body);
  const version = params?._meta?.['io.modelcontextprotocol/protocolVersion'];
  const name = params?.name ?? params?.uri ?? params?.taskId;
  return version
    ? { 'mcp-protocol-version': version, 'mcp-method': method, ...(name ? { 'mcp-name': name } : {}) }
    : {};
}

interface Exchange {
  asked: string[];
  response?: IncomingMessage;
  chunks: Buffer[];
  closed: Promise<unknown>;
}

function exchangeInWords({ asked, response, chunks }: Exchange): string[] {
  if (!response) return [...asked, '(no response)', ''];
  return [
    ...asked,
    `< ${response.statusCode}`,
    ...headerLines(Object.entries(response.headers)),
    ...spelled('< ', Buffer.concat(chunks).toString()),
    ...(response.complete ? [] : ['(left open)']),
    '',
  ];
}

/** Each response is written beside its request, whenever its bytes came. */
export async function onHttp(
  server: ServerDefinition,
  steps: Step[],
  type: 'http' | 'sse' = 'http',
): Promise<string[]> {
  const { fixture, recorder } = fixtureOf(server);
  const exchanges: Exchange[] = [];
  withoutWaiting(fixture, (line) => exchanges.at(-1)?.asked.push(line));
  const endpoint = await serveHttp(fixture, type);
  onTestFinished(endpoint.close);
  let [url, session] = [fixture.url, {}];

  for (const step of steps) {
    const method = step.verb ?? 'POST';
    const given = Object.entries({ ...session, ...mirrored(step), ...step.headers }).filter(
      ([, value]) => value !== null,
    );
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...Object.fromEntries(given),
    };
    const target = new URL(step.path ?? '', url);
    const sent = request(target, { method, headers, agent: false }).on('error', () => {});
    const exchange: Exchange = {
      asked: [
        `> ${method} ${target.pathname}${target.search}`,
        ...given.map(([name, value]) => `> ${name}: ${value}`),
        ...spelled('> ', textOf(step)),
      ],
      chunks: [],
      closed: new Promise((resolve) => sent.on('close', resolve)),
    };
    sent.on('response', (response) => {
      exchange.response = response.on('data', (chunk) => exchange.chunks.push(chunk)).on('error', () => {});
    });
    const connection = exchanges.push(exchange);
    sent.end(textOf(step));

    const recorded = (kind: 'message' | 'http-response'): boolean =>
      eventsOf(recorder.events, kind).some((event) => event.connection === connection);
    while (!recorded('message') && !recorded('http-response')) await nextTurn();
    await settle();
    if (recorded('http-response') && !exchange.response) await once(sent, 'response');

    const { response, chunks } = exchange;
    if (response?.headers['mcp-session-id']) session = { 'mcp-session-id': response.headers['mcp-session-id'] };
    const isLegacyStream = method === 'GET' && response?.statusCode === 200 && !('mcp-session-id' in session);
    if (isLegacyStream) {
      while (!chunks.join('').endsWith('\n\n')) await once(response, 'data');
      url = new URL(/data: ?(.*)/.exec(chunks.join(''))?.[1] ?? '', url).href;
    }
  }
  endpoint.close();
  await Promise.all(exchanges.map(({ closed }) => closed));
  await settle();
  return numbered(exchanges.flatMap(exchangeInWords), CHANGING);
}
