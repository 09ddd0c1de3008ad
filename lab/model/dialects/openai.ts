// What OpenAI's two APIs have in common.
import { asObject, asString, dig } from '../../../fixture-server/protocol/json.ts';
import type { Part } from '../../recording/events.ts';
import { type Conversation, type Dialect, type ProviderRule, textOf } from '../dialect.ts';

const SDK_TYPES = 'https://github.com/openai/openai-node/blob/master/src/resources/shared.ts';
const ROOT_REPORT = 'https://github.com/langchain-ai/langchainjs/issues/9804';

/** Where the documentation is silent, the source is a public report that quotes the API's own refusal. */
const rules: ProviderRule[] = [
  { id: 'tool-name', toolName: /^[a-zA-Z0-9_-]{1,64}$/, source: SDK_TYPES },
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

export const OPENAI: Pick<Dialect, 'provider' | 'rules' | 'writeTokenCount'> = {
  provider: { url: 'https://api.openai.com', keyVariable: 'OPENAI_API_KEY' },
  rules,
  writeTokenCount: (tokens) => Response.json({ object: 'response.input_tokens', input_tokens: tokens }),
};

function mediaOf(block: unknown): Part['media'] {
  const audio = asObject(dig(block, 'input_audio'));
  if (typeof audio.data === 'string')
    return { kind: 'audio', mediaType: `audio/${textOf(audio.format)}`, data: audio.data };
  const places = [
    ['image_url', 'url'],
    ['image_url'],
    ['audio_url', 'url'],
    ['audio_url'],
    ['file', 'file_data'],
    ['file_data'],
  ];
  const url = places.map((path) => asString(dig(block, ...path))).find(Boolean) ?? '';
  const [head, mediaType = ''] = /^data:([^;,]*);base64,/.exec(url) ?? [];
  const kind = textOf(dig(block, 'type')).replace(/^input_|_url$/g, '');
  return head ? { kind, mediaType, data: url.slice(head.length) } : undefined;
}

/** A string, or a list of text, image, audio and file parts. An empty result is still a result. */
export function readContent(content: unknown, place: Part, into: Conversation): void {
  const blocks = [content ?? []].flat();
  for (const block of blocks.length === 0 && place.resultOf ? [''] : blocks) {
    const [text, media] = [asString(block) ?? asString(dig(block, 'text')), mediaOf(block)];
    if (text !== undefined) into.parts.push({ ...place, text });
    else if (media) into.parts.push({ ...place, media });
    else into.unread.push(block);
  }
}
