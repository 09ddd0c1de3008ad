// What each provider's API refuses. Where its documentation is silent, the source is a public report that quotes the
// API's own refusal. These rules decide statuses, so a change to one needs a new `JUDGE_VERSION`.

/** Something that a provider's API refuses, though the stand-in accepts it. */
export type ProviderRule = {
  id: string;
  source: string;
  /** It holds only for a tool that the recording shows was declared with this setting on. */
  onlyWith?: string;
} & (
  | { toolName: RegExp }
  | { uniqueToolNames: true }
  | { propertyName: RegExp }
  | { rootType: string }
  | { notAtRoot: string[] }
  | { draft2020: true }
  | { arraysNeedItems: true }
  | { notKeywords: string[] }
  | { onlyKeywords: string[] }
  | { notLists: string[] }
  | { notFormats: string[] }
  | { closedObjects: true }
  | { allRequired: true }
  | { stringEnums: true }
  | { maxTools: number }
  /** By kind of medium. A kind that is not named is refused. */
  | { mediaTypes: Record<string, string[]> }
  /** The same, but it says nothing of a kind that is not named. */
  | { typesOfKind: Record<string, string[]> }
  | { notMediaTypes: string[] }
  | { maxImageBase64: number }
  | { maxImageSide: number }
  | { textOnlyErrors: true }
  /** Some models answer such a request all the same, without seeing the medium. */
  | { textOnlyRole: string }
);

const VISION_DOCS = 'https://platform.claude.com/docs/en/build-with-claude/vision';
const ANTHROPIC_TYPES =
  'https://github.com/anthropics/anthropic-sdk-typescript/blob/main/src/resources/messages/messages.ts';
const REPORTS = 'https://github.com/anthropics/claude-code/issues';

const ANTHROPIC: ProviderRule[] = [
  { id: 'tool-name', toolName: /^[a-zA-Z0-9_-]{1,128}$/, source: `${REPORTS}/96152` },
  { id: 'unique-tool-names', uniqueToolNames: true, source: `${REPORTS}/10687` },
  { id: 'root-type', rootType: 'object', source: ANTHROPIC_TYPES },
  { id: 'root-combinator', notAtRoot: ['oneOf', 'allOf', 'anyOf'], source: `${REPORTS}/5973` },
  { id: 'property-name', propertyName: /^[a-zA-Z0-9_.-]{1,64}$/, source: `${REPORTS}/79418` },
  { id: 'schema-dialect', draft2020: true, source: `${REPORTS}/8900` },
  {
    id: 'media-type',
    mediaTypes: { image: ['image/jpeg', 'image/png', 'image/gif', 'image/webp'], document: ['application/pdf'] },
    source: ANTHROPIC_TYPES,
  },
  { id: 'image-size', maxImageBase64: 10 * 1024 * 1024, source: VISION_DOCS },
  { id: 'image-dimensions', maxImageSide: 8000, source: VISION_DOCS },
  { id: 'media-in-error', textOnlyErrors: true, source: 'https://github.com/vellum-ai/vellum-assistant/pull/18387' },
];

const OPENAI_SPEC = 'https://github.com/openai/openai-openapi/blob/main/openapi.yaml';
const ROOT_REPORT = 'https://github.com/langchain-ai/langchainjs/issues/9804';

const OPENAI: ProviderRule[] = [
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

const STRICT_SUBSET = 'https://github.com/openai/openai-node/blob/master/src/lib/transform.ts';

const NOT_STRICT = [
  ...['$anchor', '$dynamicAnchor', '$dynamicRef', '$recursiveAnchor', '$recursiveRef'],
  ...['allOf', 'not', 'if', 'then', 'else', 'dependencies', 'dependentRequired', 'dependentSchemas'],
  ...['contentEncoding', 'contentMediaType', 'contentSchema'],
  ...['additionalItems', 'contains', 'maxContains', 'minContains', 'prefixItems', 'unevaluatedItems', 'uniqueItems'],
  ...['maxProperties', 'minProperties', 'patternProperties', 'propertyNames', 'unevaluatedProperties'],
];

/** Where `strict` is left out, Responses falls back to a schema as it is, so only an explicit one counts. */
function strictRules(onlyWith: string): ProviderRule[] {
  return [
    { id: 'strict-keyword', notKeywords: NOT_STRICT, onlyWith, source: STRICT_SUBSET },
    { id: 'strict-tuple', notLists: ['items'], onlyWith, source: STRICT_SUBSET },
    { id: 'strict-closed', closedObjects: true, onlyWith, source: STRICT_SUBSET },
    { id: 'strict-required', allRequired: true, onlyWith, source: STRICT_SUBSET },
    { id: 'strict-format', notFormats: ['uri'], onlyWith, source: 'https://github.com/posit-dev/chatlas/pull/255' },
  ];
}

const OPENAI_CHAT_TYPES =
  'https://github.com/openai/openai-node/blob/master/src/resources/chat/completions/completions.ts';

const OPENAI_CHAT: ProviderRule[] = [
  { id: 'tool-name', toolName: /^[a-zA-Z0-9_-]{1,64}$/, source: OPENAI_SPEC },
  ...OPENAI,
  ...strictRules('function.strict'),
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
  { id: 'tool-name', toolName: /^[a-zA-Z0-9_-]{1,128}$/, source: OPENAI_SPEC },
  ...OPENAI,
  ...strictRules('strict'),
  { id: 'audio', typesOfKind: { audio: [] }, source: OPENAI_RESPONSES_TYPES },
];

const GEMINI_TYPES = 'https://github.com/googleapis/js-genai/blob/main/src/types.ts';

/** The fields of the API's `Schema`. They bind `parameters`, and not `parametersJsonSchema`. */
const GEMINI_SCHEMA = [
  ...['type', 'format', 'title', 'description', 'nullable', 'default', 'example', 'enum', 'anyOf'],
  ...['items', 'minItems', 'maxItems', 'minLength', 'maxLength', 'pattern', 'minimum', 'maximum'],
  ...['properties', 'required', 'minProperties', 'maxProperties', 'propertyOrdering'],
];

const GEMINI: ProviderRule[] = [
  { id: 'tool-name', toolName: /^[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}$/, source: GEMINI_TYPES },
  { id: 'root-type', rootType: 'object', source: GEMINI_TYPES },
  { id: 'tool-count', maxTools: 512, source: GEMINI_TYPES },
  { id: 'unique-tool-names', uniqueToolNames: true, source: 'https://github.com/ai-dashboad/flutter-skill/issues/32' },
  { id: 'parameters-keyword', onlyKeywords: GEMINI_SCHEMA, onlyWith: 'parameters', source: GEMINI_TYPES },
  { id: 'parameters-list', notLists: ['type', 'items'], onlyWith: 'parameters', source: GEMINI_TYPES },
  {
    id: 'parameters-enum',
    stringEnums: true,
    onlyWith: 'parameters',
    source: 'https://github.com/microsoft/azure-devops-mcp/issues/139',
  },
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

const API_NAMES = new Map([
  ['anthropic', "Anthropic's Messages API"],
  ['openai-chat', "OpenAI's Chat Completions API"],
  ['openai-responses', "OpenAI's Responses API"],
  ['gemini', 'The Gemini API'],
]);

/** Many clients speak to several providers, so a refusal says whose it is. */
export function apiNameOf(dialect: string): string {
  return API_NAMES.get(dialect) ?? 'The provider';
}

export function rulesOf(dialect: string | undefined): ProviderRule[] {
  return PROVIDER_RULES.get(dialect ?? '') ?? [];
}

/** The most tools that the provider takes in one request. */
export function toolLimitOf(dialect: string | undefined): number {
  return rulesOf(dialect).find((rule) => 'maxTools' in rule)?.maxTools ?? Infinity;
}
