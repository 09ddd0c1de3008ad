// The official SDKs are the fixture's independent check.
import { Client as ClientV2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from 'vitest';
import { NONCE, overStdio, PLAIN } from '../test/support/fixture.ts';
import { HANDSHAKE_REVISIONS, REVISIONS } from './revisions.ts';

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

test.each(HANDSHAKE_REVISIONS)('SDK v1 uses a fixture that speaks %s', async (revision) => {
  const client = new ClientV1(INFO);
  await client.connect(new StdioV1(await overStdio({ ...PLAIN, speaks: [revision] })));
  await useEverything(client);
});

test.each(REVISIONS)('SDK v2 uses a fixture that speaks %s', async (revision) => {
  const client = new ClientV2(INFO, { versionNegotiation: { mode: 'auto' } });
  await client.connect(new StdioV2(await overStdio({ ...PLAIN, speaks: [revision] })));
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  await useEverything(client);
});
