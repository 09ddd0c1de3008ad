// What the hosts of the two TypeScript SDKs share. A host forwards the ask list and prints what comes back. It adds no
// recovery of its own: no reconnecting, no fallback, no second try. docs/hosts.md has the rules.
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { HostAsk, ListKind } from './ask.ts';

export type ConfiguredServer =
  | { type: 'stdio'; command: string; args: string[]; env?: Record<string, string> }
  | { type: 'http' | 'sse'; url: string; headers?: Record<string, string> };

type Page = { nextCursor?: string | undefined } & Record<string, unknown>;
type Lister = (params?: { cursor: string }) => Promise<Page>;
export type ListedEntry = { name: string; execution?: { taskSupport?: string } };

/** The methods that both SDKs' clients have. */
interface SdkClient extends Record<'listTools' | 'listPrompts' | 'listResources' | 'listResourceTemplates', Lister> {
  getPrompt(params: { name: string; arguments?: Record<string, string> }): Promise<unknown>;
  readResource(params: { uri: string }): Promise<unknown>;
  complete(params: {
    ref: { type: 'ref/prompt'; name: string };
    argument: { name: string; value: string };
  }): Promise<unknown>;
  close(): Promise<void>;
}

/** One SDK, set up for one server. */
export interface SdkAdapter {
  client: SdkClient;
  connect(): Promise<void>;
  call(params: { name: string; arguments: Record<string, unknown> }, tool: ListedEntry | undefined): Promise<unknown>;
  subscribe(uri: string): Promise<unknown>;
  /** Ends an HTTP session, where there is one. */
  leave(): Promise<void> | undefined;
}

const NOTIFICATION_WAIT_MS = 3000;
const LISTERS = {
  tools: 'listTools',
  prompts: 'listPrompts',
  resources: 'listResources',
  templates: 'listResourceTemplates',
} as const;

const packages = process.env.MCP_LAB_PACKAGES ?? '';
const lists = new Map<ListKind, ListedEntry[]>();
const heard = new Set<string>();
const events = new EventEmitter();

/** Loads from the copy that the lab installed, never from the lab's own dependencies. */
export const load = createRequire(join(packages, 'host.js'));

/** Set by the profile that turns on what the SDK leaves off. */
export const OPT_IN = process.argv.includes('--opt-in');

export const CALL_OPTIONS = {
  onprogress: (): void => {},
  resetTimeoutOnProgress: OPT_IN,
  ...(process.env.MCP_LAB_CALL_TIMEOUT_MS ? { timeout: Number(process.env.MCP_LAB_CALL_TIMEOUT_MS) } : {}),
};

/** The adapter calls this when its SDK reports that a list, or the resource with this URI, has changed. */
export function changed(subject: string): void {
  heard.add(subject);
  events.emit(subject);
}

async function hearOf(subject: string): Promise<boolean> {
  const timer = setTimeout(() => events.emit(subject), NOTIFICATION_WAIT_MS);
  if (!heard.has(subject)) await once(events, subject);
  clearTimeout(timer);
  return heard.has(subject);
}

function refreshing(kind: ListKind): { onChanged(error: Error | null, items: ListedEntry[] | null): void } {
  return {
    onChanged(_error, items) {
      lists.set(kind, items ?? []);
      changed(kind);
    },
  };
}

export const LIST_CHANGED = {
  tools: refreshing('tools'),
  prompts: refreshing('prompts'),
  resources: refreshing('resources'),
};

/** A list is fetched once. After that it is for the SDK to bring it up to date. */
async function list({ client }: SdkAdapter, kind: ListKind): Promise<unknown> {
  if (lists.has(kind)) await hearOf(kind);
  else {
    const items: ListedEntry[] = [];
    lists.set(kind, items);
    for (let page: Page | undefined; !page || page.nextCursor !== undefined; ) {
      page = await client[LISTERS[kind]](page?.nextCursor === undefined ? undefined : { cursor: page.nextCursor });
      items.push(...(page[kind === 'templates' ? 'resourceTemplates' : kind] as ListedEntry[]));
    }
  }
  return { [kind]: lists.get(kind)?.map(({ name }) => name) };
}

/** Like an application, a host that has listed the tools calls only those that its SDK gave it. */
async function call(adapter: SdkAdapter, name: string, values: Record<string, unknown>): Promise<unknown> {
  const find = (): ListedEntry | undefined => lists.get('tools')?.find((tool) => tool.name === name);
  if (lists.has('tools') && !find() && !((await hearOf('tools')) && find()))
    throw new Error(`The SDK lists no tool ${name}.`);
  return adapter.call({ name, arguments: values }, find());
}

function perform(adapter: SdkAdapter, ask: HostAsk<string>): Promise<unknown> {
  const { client } = adapter;
  const { argument: name = '', value = '' } = ask;
  if (ask.call !== undefined) return call(adapter, ask.call, ask.with ?? {});
  if (ask.prompt !== undefined) return client.getPrompt({ name: ask.prompt, arguments: ask.with ?? {} });
  if (ask.read !== undefined) return client.readResource({ uri: ask.read });
  if (ask.subscribe !== undefined) return adapter.subscribe(ask.subscribe).then(() => ({}));
  if (ask.complete !== undefined)
    return client.complete({ ref: { type: 'ref/prompt', name: ask.complete }, argument: { name, value } });
  return list(adapter, ask.list ?? 'tools');
}

/** An error that the SDK reports is an answer. Only one that it lets escape is a crash. */
function report(error: unknown): void {
  console.log(JSON.stringify({ error: error instanceof Error ? error.message : String(error) }));
}

async function forward(adapter: SdkAdapter, asks: HostAsk<string>[]): Promise<void> {
  const print = (ask: HostAsk<string>): Promise<void> =>
    perform(adapter, ask).then((result) => console.log(JSON.stringify(result)), report);
  await adapter.connect();
  for (const ask of asks) await print(ask);
  for (const { subscribe: uri } of asks) if (uri !== undefined && (await hearOf(uri))) await print({ read: uri });
  await adapter.leave();
}

/** `prepare` loads the SDK, so that a failure to load is a crash and not an answer. */
export async function host(sdk: string, prepare: (entry: ConfiguredServer) => SdkAdapter): Promise<void> {
  const version: string = JSON.parse(readFileSync(join(packages, sdk, 'package.json'), 'utf8')).version;
  if (process.argv.includes('--version')) return console.log(version);

  const { mcpServers } = JSON.parse(readFileSync(process.env.MCP_LAB_CONFIG ?? '', 'utf8'));
  const adapter = prepare(Object.values<ConfiguredServer>(mcpServers)[0] as ConfiguredServer);
  await forward(adapter, JSON.parse(process.env.MCP_LAB_ASK ?? '')).catch(report);
  await adapter.client.close();
}
