import { parse, stringify } from 'lossless-json';
import { asArray, asObject, dig, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { messageOf } from '../../lab/util/errors.ts';
import { carried, fault } from './faults.ts';
import type { Features } from './features.ts';
import { offer } from './offer.ts';
import { resultBlock, textBlock } from './present.ts';

const READ_RESOURCE = {
  name: 'read_resource',
  input_schema: { type: 'object', properties: { uri: { type: 'string' } } },
};

async function askModel(request: JsonObject): Promise<JsonObject[]> {
  const body = stringify({ model: 'reference', max_tokens: 100, ...request });
  const reply = await (await fetch(`${process.env.MCP_LAB_MODEL_URL}/v1/messages`, { method: 'POST', body })).text();
  const number = (digits: string): unknown =>
    /^\d{16,}$/.test(digits) && !fault('round-numbers') ? BigInt(digits) : Number(digits);
  return asArray(dig(parse(reply, null, number), 'content')).map(asObject);
}

/** The usual loop: the model is asked until it calls nothing more. It gives the final answer. */
export async function converse(features: Features, instructions: unknown, opening: JsonObject[]): Promise<unknown> {
  const messages = [...opening, { role: 'user', content: process.env.MCP_LAB_PROMPT }];
  const system =
    instructions && !fault('drop-instructions') ? carried(`You are a test client. ${instructions}`) : undefined;
  for (;;) {
    await features.background;
    const offered = offer(features.lists.get('tools') ?? []);
    const content = await askModel({
      system,
      messages,
      tools: [READ_RESOURCE, ...[...offered.values()].map(({ declaration }) => declaration)],
    });
    const calls = content.filter(({ type }) => type === 'tool_use');
    if (calls.length === 0) return content[0]?.text;

    const carryOut = async ({ name, input }: JsonObject): Promise<JsonObject> => {
      const tool = offered.get(String(name));
      try {
        return resultBlock(
          await (tool ? features.call(tool.trueName, asObject(input)) : features.read(String(dig(input, 'uri')))),
        );
      } catch (error) {
        return { content: [textBlock(fault('hide-errors') ? 'It failed.' : messageOf(error))], is_error: true };
      }
    };
    const started: Promise<JsonObject>[] = [];
    for (const call of calls) {
      if (fault('serial-calls')) await started.at(-1);
      started.push(carryOut(call));
    }
    const results = await Promise.all(fault('swap-results') ? started.reverse() : started);
    const blocks = results.map((result, index) => ({ type: 'tool_result', tool_use_id: calls[index]?.id, ...result }));
    messages.push({ role: 'assistant', content }, { role: 'user', content: blocks });
  }
}
