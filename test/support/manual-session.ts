// A manual session of the real command, and the official SDK as a client that lists once and keeps what it was told.
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';
import { start } from './lab.ts';

export async function manualSession(cwd: string, ...args: string[]) {
  const lab = start(cwd, ['operate', ...args], { MCP_LAB_CACHE: join(cwd, 'cache') });
  onTestFinished(() => void lab.child.kill('SIGKILL'));
  await expect.poll(() => lab.seen.stdout || lab.child.exitCode, { timeout: 30_000 }).toBeTruthy();
  const url = /http:\S+/.exec(lab.seen.stdout)?.[0];
  if (!url) throw new Error(lab.seen.stderr);
  return { ...lab, url };
}

/** `snippet` is what the console shows: a configuration file, or an address. */
export async function desktopClient(snippet: string, capabilities = {}, headers = {}) {
  const client = new Client({ name: 'desktop', version: '1.0.0' }, { capabilities });
  const transport = snippet.startsWith('{')
    ? new StdioClientTransport({ ...JSON.parse(snippet).mcpServers['mcp-lab'], stderr: 'ignore' })
    : new StreamableHTTPClientTransport(new URL(snippet), { requestInit: { headers } });
  onTestFinished(() => client.close());
  await client.connect(transport);
  const { tools } = await client.listTools();

  /** Does what the console's prompt says, with the list that it has, and answers with the text blocks. */
  async function obey(prompt: string, _meta?: Record<string, unknown>) {
    const [, name = '', values = ''] = /tool "(.*?)" with the arguments (\{.*?\})\./.exec(prompt) ?? [];
    if (!tools.some((tool) => tool.name === name)) return `I have no tool ${name}.`;
    const { content } = await client.callTool({ name, arguments: JSON.parse(values), _meta });
    return `It said: ${(content as { text?: string }[]).map(({ text }) => text).join(' ')}`;
  }
  return { client, tools, obey };
}
