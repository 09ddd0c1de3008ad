// What each dialect makes of requests and replies that are not as they should be.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tryParse } from '../../../fixture-server/protocol/json.ts';
import { madeOf, mutated } from '../../../test/support/arbitraries.ts';
import { eventSchema } from '../../recording/events.ts';
import { type Dialect, emptyConversation, type Reply } from '../dialect.ts';
import { DIALECTS } from './index.ts';

const TOOL = { name: 'echo', description: 'Echoes.', parameters: { type: 'object' } };
const PICTURE = 'data:image/png;base64,AA==';

const REQUESTS = {
  anthropic: {
    system: 'Be brief.',
    tools: [{ name: 'echo', input_schema: {}, defer_loading: true }],
    messages: [
      { role: 'assistant', content: [{ type: 'tool_use', id: 'call_1', name: 'echo', input: {} }] },
      {
        role: 'user',
        content: [
          { type: 'tool_result', tool_use_id: 'call_1', content: [{ type: 'tool_reference', tool_name: 'echo' }] },
          { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AA==' } },
        ],
      },
    ],
  },
  'openai-chat': {
    tools: [{ type: 'function', function: TOOL }],
    messages: [
      { role: 'assistant', tool_calls: [{ id: 'call_1', function: { name: 'echo', arguments: '{}' } }] },
      { role: 'tool', tool_call_id: 'call_1', content: [{ type: 'image_url', image_url: { url: PICTURE } }] },
      { role: 'user', content: [{ type: 'input_audio', input_audio: { format: 'wav', data: 'AA==' } }] },
    ],
  },
  'openai-responses': {
    instructions: 'Be brief.',
    tools: [{ type: 'namespace', name: 'fx', description: 'A server.', tools: [TOOL] }],
    input: [
      { role: 'user', content: [{ type: 'input_image', image_url: PICTURE }] },
      { type: 'function_call', call_id: 'call_1', name: 'echo', arguments: '{}' },
      { type: 'function_call_output', call_id: 'call_1', output: 'Done.' },
      { type: 'tool_search_output', tools: [TOOL] },
    ],
  },
  gemini: {
    systemInstruction: { parts: [{ text: 'Be brief.' }] },
    tools: [{ functionDeclarations: [TOOL] }],
    contents: [
      { role: 'model', parts: [{ functionCall: { id: 'call_1', name: 'echo', args: {} } }] },
      { role: 'user', parts: [{ functionResponse: { id: 'call_1', name: 'echo', response: { output: 'Done.' } } }] },
      { role: 'user', parts: [{ inlineData: { mimeType: 'image/png', data: 'AA==' } }] },
    ],
  },
};

/** The body, or the data of each event, as a reader that also ends a line at a line separator finds them. */
async function valuesOf(dialect: Dialect, stream: boolean, reply: Reply) {
  const text = await dialect.write(emptyConversation('any', stream), reply).text();
  return (stream ? [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => data) : [text]).map(tryParse);
}

const faultIn = (event: object) => eventSchema.safeParse({ seq: 1, ms: 0, ...event }).error;

describe.each(DIALECTS)('$name', (dialect) => {
  test('reads any request as something that can be recorded, or not at all', () => {
    const read = (body: unknown) => dialect.read('/models/any:generateContent', body);
    expect(read(REQUESTS[dialect.name])).toMatchObject({ tools: { 0: { name: 'echo' } }, calls: [{}], unread: [] });
    fc.assert(
      fc.property(mutated(REQUESTS[dialect.name]), (text) => {
        const { model, purpose, parts, calls } = read(JSON.parse(text)) ?? emptyConversation('', false);
        expect(faultIn({ kind: 'model-request', dialect: '', model, purpose, toolCount: 0, parts })).toBeUndefined();
        expect(faultIn({ kind: 'model-reply', text: '', calls })).toBeUndefined();
      }),
    );
  });

  test('reads back any reply that it writes', async () => {
    const text = madeOf('a', '😀', '\ud800', '\n', '\r', '\n\ndata: ', '\u2028', '\u2029', '"', '\\', '}');
    await fc.assert(
      fc.asyncProperty(text, fc.array(text, { maxLength: 3 }), fc.boolean(), async (said, inputs, stream) => {
        const calls = inputs.map((input, index) => ({
          id: `call_${index + 1}`,
          name: 'echo',
          arguments: JSON.stringify({ input }),
        }));
        const reply = { text: said, calls };
        expect(dialect.readReply(await valuesOf(dialect, stream, reply))).toEqual(reply);
      }),
    );
  });

  test('reads any damaged reply as something that can be recorded', async () => {
    const reply = { text: 'Calling.', calls: [{ id: 'call_1', name: 'echo', arguments: '{}' }] };
    const sound = await Promise.all([true, false].map((stream) => valuesOf(dialect, stream, reply)));
    fc.assert(
      fc.property(fc.oneof(...sound.map((values) => mutated(values))), (text) => {
        expect(faultIn({ kind: 'model-reply', ...dialect.readReply(JSON.parse(text)) })).toBeUndefined();
      }),
    );
  });
});
