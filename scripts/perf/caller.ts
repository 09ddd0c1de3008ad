// The official SDK's client. It calls a server's tool again and again, one call at a time, and prints the milliseconds.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { timed } from './compare.ts';

const [given = '', count = ''] = process.argv.slice(2);
const entry = JSON.parse(given);
const client = new Client({ name: 'caller', version: '1' });
await client.connect(
  entry.url ? (new StreamableHTTPClientTransport(new URL(entry.url)) as Transport) : new StdioClientTransport(entry),
);
console.log(
  await timed(async () => {
    for (let call = 0; call < Number(count); call++) {
      const { content } = await client.callTool({ name: 'echo', arguments: { nonce: 'n' } });
      assert.equal((content as { text: string }[])[0]?.text, 'answered');
    }
  }),
);
await client.close();
