// How the reference client turns what a server sent into blocks for its model.
import { asArray, asObject, dig, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { carried, fault } from './faults.ts';

const KNOWN_BLOCKS = ['text', 'image', 'audio', 'resource', 'resource_link'];

export function textBlock(text: unknown): JsonObject {
  return { type: 'text', text: carried(typeof text === 'string' ? text : JSON.stringify(text)) };
}

/** A content block, or one of the contents of a resource. */
function blocksOf(item: unknown): JsonObject[] {
  const { type, text, data, blob, mimeType, resource, uri } = asObject(item);
  if (!asArray(dig(item, 'annotations', 'audience') ?? ['assistant']).includes('assistant')) return [];
  if (type && !KNOWN_BLOCKS.includes(String(type)) && fault('strict-blocks')) throw new Error('Unknown block.');
  if (text !== undefined) return [textBlock(text)];
  if (fault('text-only')) return [];
  if (resource) return blocksOf(resource);
  if (!mimeType || !(data ?? blob)) return uri ? [textBlock(uri)] : [];
  if (fault('media-as-text')) return [textBlock(data ?? blob)];
  const source = { type: 'base64', media_type: mimeType, data: fault('recode-media') ? 'AAAA' : (data ?? blob) };
  return [{ type: String(mimeType).split('/')[0], source }];
}

/** The result of a tool call or of a read. */
export function resultBlock(result: JsonObject): JsonObject {
  const items = asArray(result.content ?? result.contents);
  const structured =
    result.structuredContent === undefined || fault('text-only') ? [] : [textBlock(result.structuredContent)];
  const content = fault('whole-result')
    ? [textBlock(result)]
    : [...(fault('first-block-only') ? items.slice(0, 1) : items).flatMap(blocksOf), ...structured];
  const failed =
    (result.isError === true && !fault('unmark-errors')) || (content.length === 0 && fault('empty-is-error'));
  return { content: fault('drop-result') ? [] : content, is_error: failed };
}

export function promptMessages(result: unknown): JsonObject[] {
  return asArray(fault('drop-result') ? [] : dig(result, 'messages')).map((message) => ({
    role: fault('merge-roles') ? 'user' : dig(message, 'role'),
    content: blocksOf(dig(message, 'content')),
  }));
}
