import { expect, test } from 'vitest';
import { recording, toModel } from '../../test/support/recording.ts';
import { MEDIA } from '../cases/media.ts';
import { DIALECTS } from '../model/dialects/index.ts';
import { caveatsIn } from './caveats.ts';
import { PROVIDER_RULES } from './provider-rules.ts';
import { View } from './view.ts';

const medium = (kind: string, mediaType: string, role = 'user') => ({
  parts: [{ role, media: { kind, mediaType, data: '' } }],
});
const twins = { tools: ['a.b', 'a_b'].map((fixtureName) => ({ fixtureName, name: 'a_b' })) };

const declared = (flags: object | undefined, value: object, more: object = {}) => ({
  tools: [
    {
      fixtureName: 'a',
      name: 'a',
      inputSchema: { type: 'object', properties: { value }, required: ['value'], ...more },
    },
  ],
  toolSetup: flags && { toolFlags: [{ flags }], otherTools: { shown: 0 } },
});
const CLOSED = { additionalProperties: false };
const STRICT = { strict: true };
const image = (media: object, more: object = {}) => ({
  parts: [{ role: 'user', media: { kind: 'image', mediaType: 'image/png', data: '', ...media }, ...more }],
});

function pngOfHeight(height: number) {
  const bytes = Buffer.from(MEDIA.image('marker'), 'base64');
  bytes.writeUInt32BE(height, 20);
  return image({ data: bytes.toString('base64') });
}

test.each([
  ['openai-responses', declared(STRICT, { type: 'string' }, CLOSED), []],
  ['openai-responses', declared(STRICT, { type: 'string' }), ['strict-closed']],
  ['openai-responses', declared(STRICT, {}, { ...CLOSED, required: [] }), ['strict-required']],
  ['openai-responses', declared(STRICT, { not: {} }, CLOSED), ['strict-keyword']],
  ['openai-responses', declared(STRICT, { items: [{}] }, CLOSED), ['strict-tuple']],
  ['openai-responses', declared(STRICT, { format: 'uri' }, CLOSED), ['strict-format']],
  ['openai-responses', declared({ strict: false }, { not: {} }), []],
  ['openai-responses', declared({}, { not: {} }), []],
  ['openai-responses', declared(undefined, { not: {} }), []],
  ['openai-chat', declared({ 'function.strict': true }, {}), ['strict-closed']],
  ['gemini', declared({ parameters: true }, { enum: ['a'], max_length: 1 }), []],
  ['gemini', declared({ parameters: true }, { const: 1 }), ['parameters-keyword']],
  ['gemini', declared({ parameters: true }, { type: ['string', 'null'] }), ['parameters-list']],
  ['gemini', declared({ parameters: true }, { enum: [1] }), ['parameters-enum']],
  ['gemini', declared({ parametersJsonSchema: true }, { enum: [1], const: 1 }), []],
  ['gemini', declared(undefined, { enum: [1], const: 1 }), []],
  ['anthropic', pngOfHeight(8000), []],
  ['anthropic', pngOfHeight(8001), ['image-dimensions']],
  ['anthropic', image({ length: 10 * 2 ** 20 }), []],
  ['anthropic', image({ length: 10 * 2 ** 20 + 1 }), ['image-size']],
  ['anthropic', image({}, { isError: true }), ['media-in-error']],
  ['openai-chat', { toolCount: 128 }, []],
  ['openai-chat', { toolCount: 129 }, ['tool-count']],
  ['openai-chat', { toolCount: 129, purpose: 'side' }, []],
  ['openai-chat', twins, []],
  ['openai-chat', medium('image', 'image/png'), []],
  ['openai-chat', medium('image', 'image/png', 'tool'), ['media-in-result']],
  ['openai-chat', medium('image', 'audio/wav'), ['image-type']],
  ['openai-chat', medium('audio', 'audio/wav'), []],
  ['openai-chat', medium('audio', 'audio/ogg'), ['audio-type']],
  ['openai-chat', medium('file', 'application/pdf'), []],
  ['openai-chat', medium('file', 'text/markdown'), ['file-type']],
  ['openai-responses', { toolCount: 300 }, []],
  ['openai-responses', medium('image', 'image/png', 'tool'), []],
  ['openai-responses', medium('image', 'image/svg+xml'), ['image-type']],
  ['openai-responses', medium('audio', 'audio/wav'), ['audio']],
  ['openai-responses', medium('file', 'text/markdown'), []],
  ['gemini', { toolCount: 512 }, []],
  ['gemini', { toolCount: 513 }, ['tool-count']],
  ['gemini', twins, ['unique-tool-names']],
  ['gemini', medium('audio', 'audio/wav'), []],
  ['gemini', medium('image', 'image/svg+xml'), ['media-type']],
  ['anthropic', medium('audio', 'audio/wav'), ['media-type']],
])('a request to %s with %j breaks %j', (dialect, request, rules) => {
  const caveats = caveatsIn(new View(recording([toModel('', { dialect, ...request })])));
  expect(caveats.map(({ rule }) => rule)).toEqual(rules.map((rule) => `${dialect}/${rule}`));
});

test("a tool's settings hold until they are recorded anew, and for that tool alone", () => {
  const { tools } = declared(undefined, {});
  const rules = (names: string[]) => {
    const toolSetup = { toolFlags: [{ flags: STRICT, tools: names }], otherTools: { shown: 0 } };
    const requests = [{ toolSetup }, { tools }].map((more) => toModel('', { dialect: 'openai-responses', ...more }));
    return caveatsIn(new View(recording(requests))).map(({ rule }) => rule);
  };
  expect(rules(['a'])).toEqual(['openai-responses/strict-closed']);
  expect(rules(['b'])).toEqual([]);
});

test('every dialect has its rules', () => {
  expect([...PROVIDER_RULES.keys()]).toEqual(DIALECTS.map(({ name }) => name));
});
