// What each provider's API refuses. Where its documentation is silent, the source is a public report that quotes the
// API's own refusal.

/** Something that a provider's API refuses, though the stand-in accepts it. */
export type ProviderRule = { id: string; source: string } & (
  | { toolName: RegExp }
  | { uniqueToolNames: true }
  | { propertyName: RegExp }
  | { rootType: string }
  | { notAtRoot: string[] }
  | { draft2020: true }
  | { arraysNeedItems: true }
  | { maxTools: number }
  /** By kind of medium. A kind that is not named is refused. */
  | { mediaTypes: Record<string, string[]> }
  /** The same, but it says nothing of a kind that is not named. */
  | { typesOfKind: Record<string, string[]> }
  | { notMediaTypes: string[] }
  | { textOnlyRole: string }
);

const TOOL_DOCS = 'https://platform.claude.com/docs/agents-and-tools/tool-use/define-tools';
const ANTHROPIC_TYPES =
  'https://github.com/anthropics/anthropic-sdk-typescript/blob/main/src/resources/messages/messages.ts';
const REPORTS = 'https://github.com/anthropics/claude-code/issues';

const ANTHROPIC: ProviderRule[] = [
  { id: 'tool-name', toolName: /^[a-zA-Z0-9_-]{1,128}$/, source: TOOL_DOCS },
  { id: 'unique-tool-names', uniqueToolNames: true, source: `${REPORTS}/14199` },
  { id: 'root-type', rootType: 'object', source: ANTHROPIC_TYPES },
  { id: 'root-combinator', notAtRoot: ['oneOf', 'allOf', 'anyOf'], source: `${REPORTS}/5973` },
  { id: 'property-name', propertyName: /^[a-zA-Z0-9_.-]{1,64}$/, source: `${REPORTS}/79418` },
  { id: 'schema-dialect', draft2020: true, source: `${REPORTS}/8900` },
  {
    id: 'media-type',
    mediaTypes: { image: ['image/jpeg', 'image/png', 'image/gif', 'image/webp'], document: ['application/pdf'] },
    source: ANTHROPIC_TYPES,
  },
];

const OPENAI_TYPES = 'https://github.com/openai/openai-node/blob/master/src/resources/shared.ts';
const ROOT_REPORT = 'https://github.com/langchain-ai/langchainjs/issues/9804';

const OPENAI: ProviderRule[] = [
  { id: 'tool-name', toolName: /^[a-zA-Z0-9_-]{1,64}$/, source: OPENAI_TYPES },
  { id: 'root-type', rootType: 'object', source: ROOT_REPORT },
  { id: 'root-combinator', notAtRoot: ['oneOf', 'anyOf', 'allOf', 'enum', 'not'], source: ROOT_REPORT },
  {
    id: 'array-items',
    arraysNeedItems: true,
    source: 'https://github.com/digitalocean-labs/mcp-digitalocean/issues/265',
  },
  {
    id: 'image-type',
    // The refusal is about the data, so the common misspelling of JPEG's type is given the benefit of the doubt.
    typesOfKind: { image: ['image/jpeg', 'image/jpg', 'image/png', 'image/gif', 'image/webp'] },
    source: 'https://github.com/open-webui/open-webui/issues/30100',
  },
];

const OPENAI_CHAT_TYPES =
  'https://github.com/openai/openai-node/blob/master/src/resources/chat/completions/completions.ts';

const OPENAI_CHAT: ProviderRule[] = [
  ...OPENAI,
  { id: 'tool-count', maxTools: 128, source: 'https://github.com/code-yeongyu/oh-my-openagent/issues/2848' },
  { id: 'audio-type', typesOfKind: { audio: ['audio/wav', 'audio/mp3'] }, source: OPENAI_CHAT_TYPES },
  {
    id: 'file-type',
    typesOfKind: { file: ['application/pdf'] },
    source: 'https://github.com/trpc-group/trpc-agent-go/issues/1816',
  },
  { id: 'media-in-result', textOnlyRole: 'tool', source: OPENAI_CHAT_TYPES },
];

const OPENAI_RESPONSES_TYPES = 'https://github.com/openai/openai-node/blob/master/src/resources/responses/responses.ts';

const OPENAI_RESPONSES: ProviderRule[] = [
  ...OPENAI,
  { id: 'audio', typesOfKind: { audio: [] }, source: OPENAI_RESPONSES_TYPES },
];

const GEMINI_TYPES = 'https://github.com/googleapis/js-genai/blob/main/src/types.ts';

const GEMINI: ProviderRule[] = [
  { id: 'tool-name', toolName: /^[a-zA-Z_][a-zA-Z0-9_.:-]{0,63}$/, source: GEMINI_TYPES },
  { id: 'root-type', rootType: 'object', source: GEMINI_TYPES },
  { id: 'tool-count', maxTools: 512, source: GEMINI_TYPES },
  { id: 'unique-tool-names', uniqueToolNames: true, source: 'https://github.com/ai-dashboad/flutter-skill/issues/32' },
  // The API takes more types than its documentation lists, so only one that it is known to refuse is named.
  { id: 'media-type', notMediaTypes: ['image/svg+xml'], source: 'https://github.com/google/adk-python/issues/5693' },
];

/** By the name of the dialect, as a recording gives it. */
export const PROVIDER_RULES: Map<string, ProviderRule[]> = new Map([
  ['anthropic', ANTHROPIC],
  ['openai-chat', OPENAI_CHAT],
  ['openai-responses', OPENAI_RESPONSES],
  ['gemini', GEMINI],
]);

export function rulesOf(dialect: string | undefined): ProviderRule[] {
  return PROVIDER_RULES.get(dialect ?? '') ?? [];
}

/** The most tools that the provider takes in one request. */
export function toolLimitOf(dialect: string | undefined): number {
  return rulesOf(dialect).find((rule) => 'maxTools' in rule)?.maxTools ?? Infinity;
}
