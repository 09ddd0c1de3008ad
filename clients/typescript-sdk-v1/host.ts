import type * as Sdk from '@modelcontextprotocol/sdk/client/index.js';
import type * as Stdio from '@modelcontextprotocol/sdk/client/stdio.js';
import { host, load } from '../sdk-host.ts';

const SDK = '@modelcontextprotocol/sdk';

await host(SDK, (entry) => {
  const { Client }: typeof Sdk = load(`${SDK}/client/index.js`);
  const { StdioClientTransport }: typeof Stdio = load(`${SDK}/client/stdio.js`);
  const client = new Client({ name: 'mcp-lab-host', version: '1' }, { capabilities: {} });
  return { client, connect: () => client.connect(new StdioClientTransport(entry)) };
});
