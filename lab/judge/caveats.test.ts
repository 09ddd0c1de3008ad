import { expect, test } from 'vitest';
import { recording, toModel } from '../../test/support/recording.ts';
import { DIALECTS } from '../model/dialects/index.ts';
import { caveatsIn } from './caveats.ts';
import { PROVIDER_RULES } from './provider-rules.ts';
import { View } from './view.ts';

const medium = (kind: string, mediaType: string, role = 'user') => ({
  parts: [{ role, media: { kind, mediaType, data: '' } }],
});
const twins = { tools: ['a.b', 'a_b'].map((fixtureName) => ({ fixtureName, name: 'a_b' })) };

test.each([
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

test('every dialect has its rules', () => {
  expect([...PROVIDER_RULES.keys()]).toEqual(DIALECTS.map(({ name }) => name));
});
