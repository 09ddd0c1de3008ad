// The official SDKs are the fixture's independent check.
import {
  Client as ClientV2,
  StreamableHTTPClientTransport as HttpV2,
  SSEClientTransport as SseV2,
} from '@modelcontextprotocol/client';
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport as SseV1 } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from 'vitest';
import { NONCE, overHttp, overStdio, PLAIN } from '../test/support/fixture.ts';
import { HANDSHAKE_REVISIONS, REVISIONS } from './protocol/revisions.ts';

const INFO = { name: 'test', version: '1' };

async function useEverything(client: ClientV1 | ClientV2) {
  const [{ tools }, { prompts }, { resources }] = [
    await client.listTools(),
    await client.listPrompts(),
    await client.listResources(),
  ];
  const given = { arguments: { nonce: NONCE } };
  expect((await client.callTool({ name: tools[0].name, ...given })).content).toEqual([
    { type: 'text', text: 'from the tool' },
  ]);
  expect((await client.getPrompt({ name: prompts[0].name, ...given })).messages[0].content.text).toBe(
    'from the prompt',
  );
  expect((await client.readResource({ uri: resources[0].uri })).contents[0].text).toBe('from the resource');
  await client.close();
}

const settings = (revisions: readonly string[]) =>
  ['stdio', 'http', 'sse']
    .flatMap((transport) => revisions.map((revision) => [revision, transport]))
    .filter((each) => `${each}` !== '2026-07-28,sse');

async function transportTo(revision: string, transport: string, classes) {
  const definition = { ...PLAIN, speaks: [revision] };
  return new classes[transport](
    transport === 'stdio' ? await overStdio(definition) : (await overHttp(transport, definition)).url,
  );
}

test.each(settings(HANDSHAKE_REVISIONS))('SDK v1 uses a fixture that speaks %s on %s', async (revision, transport) => {
  const client = new ClientV1(INFO);
  await client.connect(await transportTo(revision, transport, { stdio: StdioV1, http: HttpV1, sse: SseV1 }));
  await useEverything(client);
});

test.each(settings(REVISIONS))('SDK v2 uses a fixture that speaks %s on %s', async (revision, transport) => {
  const client = new ClientV2(INFO, { versionNegotiation: { mode: 'auto' } });
  await client.connect(await transportTo(revision, transport, { stdio: StdioV2, http: HttpV2, sse: SseV2 }));
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  await useEverything(client);
});
