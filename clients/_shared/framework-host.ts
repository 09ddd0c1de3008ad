// What the hosts of the agent frameworks share. Tools are left to the framework's own loop. Prompts and resources are
// fetched through its API and put in the messages, as an application would. A host adds no recovery of its own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HostAsk } from './ask.ts';
import type { ConfiguredServer } from './sdk-host.ts';

export type MessagePart = { type: 'text'; text: string } | { type: 'image'; image: string };

/** An image is a data URL. */
export interface FrameworkMessage {
  role: 'user' | 'assistant';
  content: string | MessagePart[];
}

export interface FrameworkPrompt {
  messages: {
    role: FrameworkMessage['role'];
    content: { type: string; text?: string; data?: string; mimeType?: string };
  }[];
}

type Values = Record<string, string>;
type Kind = 'prompts' | 'resources' | 'templates';

/** One framework, set up for one server. What the framework has no API for is left out. */
export interface FrameworkSession {
  list: Partial<Record<Kind, () => Promise<unknown>>>;
  read(uri: string): Promise<unknown>;
  prompt?(name: string, values: Values): Promise<FrameworkPrompt>;
  complete?(prompt: string, argument: { name: string; value: string }): Promise<unknown>;
  subscribe?(uri: string): Promise<unknown>;
  /** Runs the agent loop to its end, and gives the final answer. An application that wants no tools asks for none. */
  run(messages: FrameworkMessage[], usesTools: boolean): Promise<unknown>;
  close(): Promise<unknown>;
}

export interface FrameworkSettings {
  name: string;
  entry: ConfiguredServer;
  model: { name: string; baseURL: string; apiKey: string };
  callTimeoutMs: number | undefined;
  /** The lists that are asked for twice, and so are to be watched for changes. */
  watched: Kind[];
  subscriptions: string[];
  /** Set by the profile that turns on what the framework leaves off. */
  optIn: boolean;
}

export const MAX_STEPS = 20;

const NOTIFICATION_WAIT_MS = 3000;
const POLL_MS = 50;

const heard = new Set<string>();

/** A host calls this when its framework reports that a list, or the resource with this URI, has changed. */
export function changed(subject: string): void {
  heard.add(subject);
}

async function hearOf(subject: string): Promise<boolean> {
  for (let waited = 0; waited < NOTIFICATION_WAIT_MS && !heard.has(subject); waited += POLL_MS) await sleep(POLL_MS);
  return heard.has(subject);
}

export interface ListPage {
  nextCursor?: string;
}

/** For a framework that gives its application one page at a time. */
export async function allPages(fetchPage: (params?: { cursor: string }) => Promise<ListPage>): Promise<ListPage[]> {
  const pages = [await fetchPage()];
  for (let cursor = pages[0]?.nextCursor; cursor !== undefined; cursor = pages.at(-1)?.nextCursor)
    pages.push(await fetchPage({ cursor }));
  return pages;
}

function messageOf({ role, content }: FrameworkPrompt['messages'][number]): FrameworkMessage {
  if (content.type !== 'image') return { role, content: content.text ?? JSON.stringify(content) };
  return { role, content: [{ type: 'image', image: `data:${content.mimeType};base64,${content.data}` }] };
}

/** For a framework that has a form of its own for an image. */
export function withImagesAs(messages: FrameworkMessage[], form: (url: string) => object): object[] {
  return messages.map(({ role, content }) => ({
    role,
    content:
      typeof content === 'string' ? content : content.map((part) => (part.type === 'image' ? form(part.image) : part)),
  }));
}

function told(value: unknown): FrameworkMessage[] {
  return value === undefined ? [] : [{ role: 'user', content: JSON.stringify(value) }];
}

interface Content {
  mimeType?: string;
  blob?: string;
}

/** A read as an application would show it: an image as an image, since Base64 text shows a model nothing. */
function shown(result: unknown): FrameworkMessage[] {
  const contents: Content[] = Array.isArray(result) ? result : ((result as { contents?: Content[] })?.contents ?? []);
  const isImage = ({ mimeType, blob }: Content): boolean => blob !== undefined && /^image\//.test(mimeType ?? '');
  if (!contents.some(isImage)) return told(result);
  return contents.flatMap((each) =>
    isImage(each)
      ? [messageOf({ role: 'user', content: { type: 'image', mimeType: each.mimeType ?? '', data: each.blob ?? '' } })]
      : told(each),
  );
}

async function fetchFor(session: FrameworkSession, ask: HostAsk<string>): Promise<FrameworkMessage[]> {
  const { argument: name = '', value = '' } = ask;
  if (ask.prompt !== undefined)
    return (await session.prompt?.(ask.prompt, ask.with ?? {}))?.messages.map(messageOf) ?? [];
  if (ask.read !== undefined) return shown(await session.read(ask.read));
  if (ask.complete !== undefined) return told(await session.complete?.(ask.complete, { name, value }));
  if (ask.subscribe !== undefined) await session.subscribe?.(ask.subscribe);
  // A list is for the application to choose from. Were the model given it, a marker in it would count as passed on.
  else if (ask.list && ask.list !== 'tools') await session.list[ask.list]?.();
  return [];
}

/** An error that the framework reports is an answer. Only one that it lets escape is a crash. */
function report(error: unknown): FrameworkMessage[] {
  const failure = { error: error instanceof Error ? error.message : String(error) };
  console.log(JSON.stringify(failure));
  return told(failure);
}

/** The asks before the first tool call, and those after it. */
function split(asks: HostAsk<string>[]): [HostAsk<string>[], HostAsk<string>[]] {
  const first = asks.findIndex(({ call }) => call !== undefined);
  return first < 0 ? [asks, []] : [asks.slice(0, first), asks.slice(first)];
}

async function converse(
  session: FrameworkSession,
  before: HostAsk<string>[],
  { watched, subscriptions }: FrameworkSettings,
): Promise<void> {
  const messages: FrameworkMessage[] = [];
  for (const ask of before) messages.push(...(await fetchFor(session, ask).catch(report)));
  messages.push({ role: 'user', content: process.env.MCP_LAB_PROMPT ?? '' });
  const usesTools = before.some(({ list }) => list === 'tools');
  console.log(await session.run(messages, usesTools));
  // Nothing is fetched a second time unless the framework has said that it changed.
  for (const kind of watched) if (await hearOf(kind)) await session.list[kind]?.();
  for (const uri of subscriptions) if (await hearOf(uri)) console.log(JSON.stringify(await session.read(uri)));
}

/** `prepare` loads the framework, so that a failure to load is a crash and not an answer. What it returns connects. */
export async function host(
  framework: string,
  prepare: (setting: FrameworkSettings) => () => Promise<FrameworkSession>,
): Promise<void> {
  const { env, argv } = process;
  const manifest = join(env.MCP_LAB_PACKAGES ?? '', framework, 'package.json');
  if (argv.includes('--version')) return console.log(JSON.parse(readFileSync(manifest, 'utf8')).version);

  const { mcpServers } = JSON.parse(readFileSync(env.MCP_LAB_CONFIG ?? '', 'utf8'));
  const [name, entry] = Object.entries(mcpServers)[0] as [string, ConfiguredServer];
  const [before, after] = split(JSON.parse(env.MCP_LAB_ASK ?? ''));
  const setting: FrameworkSettings = {
    name,
    entry,
    model: {
      name: env.MCP_LAB_MODEL_NAME ?? '',
      baseURL: `${env.MCP_LAB_MODEL_URL}/v1`,
      apiKey: env.MCP_LAB_MODEL_KEY ?? '',
    },
    callTimeoutMs: Number(env.MCP_LAB_CALL_TIMEOUT_MS) || undefined,
    watched: after.flatMap(({ list }) => (list && list !== 'tools' ? list : [])),
    subscriptions: before.flatMap(({ subscribe }) => subscribe ?? []),
    optIn: argv.includes('--opt-in'),
  };
  const connect = prepare(setting);
  await connect()
    .then((session) => converse(session, before, setting).finally(() => session.close()))
    .catch(report);
}
