import type { Call, Method } from '../context/call.ts';
import type { CatalogEntry, LIST_KINDS } from '../context/entries.ts';
import { asObject, dig, type JsonObject } from '../protocol/json.ts';
import { ERROR, RpcError } from '../protocol/jsonrpc.ts';
import { errorResult, textResult } from '../protocol/results.ts';
import { STATELESS_REVISION } from '../protocol/revisions.ts';
import { listing, served } from './catalog.ts';

export const SERVER_INFO = { name: 'mcp-compat-lab-fixture', version: '1.0.0' };

/** The stateless revision has another code for a missing resource. */
function codeFor(code: number, stateless: boolean): number {
  return stateless && code === ERROR.resourceMissing ? ERROR.invalidParams : code;
}

function answer(entry: CatalogEntry, { fixture, stateless }: Call, fromText: (text: string) => JsonObject): JsonObject {
  if (entry.error) throw new RpcError(codeFor(entry.error.code, stateless), entry.error.message);
  const reply = (fixture.used.has(entry) ? entry.later : undefined) ?? entry.reply ?? 'Done.';
  fixture.used.add(entry);
  return typeof reply === 'string' ? fromText(reply) : reply;
}

function named<T extends CatalogEntry>(entries: T[], call: Call, noun: string): T {
  const found = served(entries).find((entry) => entry.name === call.params.name);
  if (!found) throw new RpcError(ERROR.invalidParams, `Unknown ${noun}`);
  return found;
}

/** A marker is given only to a request of this test. */
function lacksNonce(call: Call): boolean {
  const nonce = dig(call.params, 'arguments', 'nonce');
  return typeof nonce !== 'string' || !nonce.includes(call.fixture.nonce);
}

const WRONG_NONCE = 'The nonce argument is missing, or is not the nonce of this test.';

function initialize({ params, fixture, session }: Call): JsonObject {
  const requested = params.protocolVersion;
  if (typeof requested !== 'string') throw new RpcError(ERROR.invalidParams, 'protocolVersion must be a string');
  const offered = fixture.speaks.filter((revision) => revision !== STATELESS_REVISION);
  const agreed = offered.find((revision) => revision === requested) ?? offered[0];
  if (!agreed) throw fixture.unsupportedVersion(requested);
  session.handshake = { revision: agreed, capabilities: asObject(params.capabilities) };
  const capabilities = { ...fixture.capabilities, extensions: undefined };
  return { protocolVersion: agreed, capabilities, serverInfo: SERVER_INFO, instructions: fixture.instructions };
}

function callTool(call: Call): JsonObject {
  const tool = named(call.fixture.catalog.tools, call, 'tool');
  if (dig(tool.inputSchema, 'properties', 'nonce') && lacksNonce(call)) return errorResult(WRONG_NONCE);
  return answer(tool, call, textResult);
}

function getPrompt(call: Call): JsonObject {
  const prompt = named(call.fixture.catalog.prompts, call, 'prompt');
  if (prompt.arguments?.some(({ name }) => name === 'nonce') && lacksNonce(call)) {
    throw new RpcError(ERROR.invalidParams, WRONG_NONCE);
  }
  return answer(prompt, call, (text) => ({ messages: [{ role: 'user', content: { type: 'text', text } }] }));
}

function readResource(call: Call): JsonObject {
  const { params, fixture, stateless } = call;
  const resource = fixture.catalog.resources.find(({ uri }) => uri === params.uri);
  if (!resource) throw new RpcError(codeFor(ERROR.resourceMissing, stateless), 'Resource not found');
  return answer(resource, call, (text) => ({ contents: [{ uri: resource.uri, mimeType: resource.mimeType, text }] }));
}

function list(kind: (typeof LIST_KINDS)[number]): Method {
  return {
    capability: kind,
    cacheable: true,
    handle: ({ fixture }) => ({ [kind]: served<CatalogEntry>(fixture.catalog[kind]).map(listing) }),
  };
}

/** The methods of a fixture with no behaviours. */
export const METHODS: Record<string, Method> = {
  initialize: { handle: initialize },
  ping: { only: 'handshake', handle: () => ({}) },
  'server/discover': {
    only: 'stateless',
    cacheable: true,
    handle: ({ fixture: { speaks, capabilities, instructions } }) => ({
      supportedVersions: speaks,
      capabilities: { ...capabilities, tasks: undefined },
      instructions,
    }),
  },
  'subscriptions/listen': { only: 'stateless', handle: (call) => call.fixture.subscriptions.listen(call) },
  'tools/list': list('tools'),
  'tools/call': { capability: 'tools', handle: callTool },
  'prompts/list': list('prompts'),
  'prompts/get': { capability: 'prompts', handle: getPrompt },
  'resources/list': list('resources'),
  'resources/templates/list': {
    capability: 'resources',
    cacheable: true,
    handle: ({ fixture }) => ({ resourceTemplates: fixture.catalog.templates }),
  },
  'resources/read': { capability: 'resources', cacheable: true, handle: readResource },
};
