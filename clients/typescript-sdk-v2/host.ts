import type * as Sdk from '@modelcontextprotocol/client';
import type * as Stdio from '@modelcontextprotocol/client/stdio';
import { host, load } from '../sdk-host.ts';

const SDK = '@modelcontextprotocol/client';

await host(SDK, (entry) => {
  const { Client }: typeof Sdk = load(SDK);
  const { StdioClientTransport }: typeof Stdio = load(`${SDK}/stdio`);
  const client = new Client({ name: 'mcp-lab-host', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  return { client, connect: () => client.connect(new StdioClientTransport(entry)) };
});
