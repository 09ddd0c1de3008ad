import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { ServerDefinition } from '../../fixture-server/core/definition.ts';
import { Fixture } from '../../fixture-server/core/fixture.ts';
import { Session } from '../../fixture-server/core/session.ts';
import { decode, encode } from '../../fixture-server/protocol/jsonrpc.ts';
import { Recorder } from '../../fixture-server/protocol/recorder.ts';
import { META, STATELESS_REVISION } from '../../fixture-server/protocol/revisions.ts';
import { serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { serveStdio } from '../../fixture-server/transports/stdio/serve.ts';
import type { Event } from '../../lab/recording/events.ts';
import { compiled } from '../../lab/system/paths.ts';
import { scratch } from './lab.ts';

export const NONCE = 'n0123456789abcde';
export const ENVELOPE = { [META.version]: STATELESS_REVISION, [META.capabilities]: {} };

export const PLAIN: ServerDefinition = {
  tools: [{ name: 'echo', reply: 'from the tool' }],
  prompts: [{ name: 'greet', reply: 'from the prompt' }],
  resources: [{ name: 'note', uri: `lab://note/${NONCE}`, reply: 'from the resource' }],
};

export function fixtureOf(definition: ServerDefinition = PLAIN, journal: (line: string) => void = () => {}) {
  const recorder = new Recorder<Event>(journal);
  return { recorder, fixture: new Fixture(definition, NONCE, recorder) };
}

/** A session with no transport: text goes in, and the answer comes back as the client would parse it. */
export function sessionOf(definition?: ServerDefinition) {
  const pushed: unknown[] = [];
  const session = new Session(fixtureOf(definition).fixture, (message) => pushed.push(JSON.parse(encode(message))));
  onTestFinished(() => session.close());
  const text = async (input: string) => {
    const answer = await session.receive(decode(input), { send: session.push });
    return answer && encode(answer);
  };
  const request = async (method: string, params: object = {}) =>
    JSON.parse((await text(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }))) ?? 'null');
  return { text, request, pushed };
}

export async function overHttp(type: 'http' | 'sse', definition?: ServerDefinition) {
  const { recorder, fixture } = fixtureOf(definition);
  const { entry, close } = await serveHttp(fixture, type);
  onTestFinished(close);
  return { recorder, url: new URL(entry.url) };
}

export async function overStdio(definition?: ServerDefinition, journal?: (line: string) => void) {
  const { recorder, fixture } = fixtureOf(definition, journal);
  const relay = compiled('fixture-server', 'transports', 'stdio', 'relay.cts');
  const address = join(scratch(), 's');
  const endpoint = await serveStdio(fixture, { address, relay, watch: { variables: [], key: 'the-key' } });
  onTestFinished(() => endpoint.close());
  return { recorder, command: process.execPath, args: [relay, address] };
}
