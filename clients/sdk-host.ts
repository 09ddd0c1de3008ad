// What the hosts of the two TypeScript SDKs share. A host forwards the ask list and prints what comes back.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

export type ServerEntry = { type: 'stdio'; command: string; args: string[]; env?: Record<string, string> };

interface Ask {
  list?: 'tools' | 'prompts' | 'resources';
  call?: string;
  prompt?: string;
  read?: string;
  with?: Record<string, string>;
}

/** The methods that both SDKs' clients have. */
export interface SdkClient {
  listTools(): Promise<unknown>;
  listPrompts(): Promise<unknown>;
  listResources(): Promise<unknown>;
  callTool(params: { name: string; arguments?: Record<string, unknown> }): Promise<unknown>;
  getPrompt(params: { name: string; arguments?: Record<string, string> }): Promise<unknown>;
  readResource(params: { uri: string }): Promise<unknown>;
  close(): Promise<void>;
}

const packages = process.env.MCP_LAB_PACKAGES ?? '';

/** Loads from the copy that the lab installed, never from the lab's own dependencies. */
export const load = createRequire(join(packages, 'host.js'));

function perform(client: SdkClient, ask: Ask): Promise<unknown> {
  if (ask.call !== undefined) return client.callTool({ name: ask.call, arguments: ask.with ?? {} });
  if (ask.prompt !== undefined) return client.getPrompt({ name: ask.prompt, arguments: ask.with ?? {} });
  if (ask.read !== undefined) return client.readResource({ uri: ask.read });
  if (ask.list === 'tools') return client.listTools();
  return ask.list === 'prompts' ? client.listPrompts() : client.listResources();
}

/** An error that the SDK reports is an answer. Only one that it lets escape is a crash. */
function report(error: unknown): void {
  console.log(JSON.stringify({ error: error instanceof Error ? error.message : String(error) }));
}

/** `prepare` loads the SDK, so that a failure to load is a crash and not an answer. */
export async function host(
  sdk: string,
  prepare: (entry: ServerEntry) => { client: SdkClient; connect(): Promise<void> },
): Promise<void> {
  const version: string = JSON.parse(readFileSync(join(packages, sdk, 'package.json'), 'utf8')).version;
  if (process.argv.includes('--version')) return console.log(version);

  const { mcpServers } = JSON.parse(readFileSync(process.env.MCP_LAB_CONFIG ?? '', 'utf8'));
  const asks: Ask[] = JSON.parse(process.env.MCP_LAB_ASK ?? '');
  const { client, connect } = prepare(Object.values<ServerEntry>(mcpServers)[0] as ServerEntry);
  try {
    await connect();
    for (const ask of asks) await perform(client, ask).then((result) => console.log(JSON.stringify(result)), report);
  } catch (error) {
    report(error);
  }
  await client.close();
}
