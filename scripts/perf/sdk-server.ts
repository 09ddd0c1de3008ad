// The official SDK's server with one tool, unrecorded. On HTTP it prints its address, and ends with its input.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { z } from 'zod';

const server = new McpServer({ name: 'bare', version: '1' });
server.registerTool('echo', { inputSchema: { nonce: z.string() } }, () => ({
  content: [{ type: 'text', text: 'answered' }],
}));

if (process.argv[2] === 'stdio') await server.connect(new StdioServerTransport());
else {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, enableJsonResponse: true });
  await server.connect(transport as Transport);
  const http = createServer((request, response) => void transport.handleRequest(request, response));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  console.log(`http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`);
  process.stdin.on('end', () => process.exit()).resume();
}
