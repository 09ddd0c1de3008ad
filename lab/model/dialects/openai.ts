// What OpenAI's two APIs have in common.
import { asObject, asString, dig } from '../../../fixture-server/protocol/json.ts';
import type { Part } from '../../recording/events.ts';
import { type Conversation, type Dialect, textOf } from '../dialect.ts';

export const OPENAI: Pick<Dialect, 'provider' | 'writeTokenCount'> = {
  provider: { url: 'https://api.openai.com', keyVariable: 'OPENAI_API_KEY' },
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
