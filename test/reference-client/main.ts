// A client that does all that a case asks, unless a fault is switched on. The judge is proved against it.
import { asArray, asObject, type JsonObject } from '../../fixture-server/json.ts';
import type { Ask } from '../../lab/cases/schema.ts';
import { Connection } from './connection.ts';
import { fault, USES_MODEL } from './faults.ts';

if (fault('never-connect')) process.exit(0);
const connection = new Connection();
await connection.open();

async function perform(ask: Ask): Promise<JsonObject> {
  if ('list' in ask) {
    const listed = await connection.request(`${ask.list}/list`);
    if (fault('crash-after-list')) process.exit(1);
    if (fault('hang')) await new Promise(() => setInterval(() => {}, 1000));
    return listed;
  }
  if (fault('never-call')) return {};
  if (fault('claim-call')) return { said: `I sent ${JSON.stringify(ask)} and it worked: mk${'0'.repeat(20)}` };
  const sent: Ask = fault('other-nonce')
    ? JSON.parse(JSON.stringify(ask).replace(/n[0-9a-z]{15}/, 'n0f0an0ther0test'))
    : ask;
  let result: JsonObject = {};
  if ('call' in sent) result = await connection.request('tools/call', { name: sent.call, arguments: sent.with });
  if ('prompt' in sent) result = await connection.request('prompts/get', { name: sent.prompt, arguments: sent.with });
  if ('read' in sent) result = await connection.request('resources/read', { uri: sent.read });
  return fault('drop-result') ? {} : result;
}

const results: JsonObject[] = [];
for (const ask of fault('only-connect') ? [] : JSON.parse(process.env.MCP_LAB_ASK ?? ''))
  results.push(await perform(ask));
console.log(JSON.stringify(results));
if (USES_MODEL) {
  const messages = [{ role: 'user', content: fault('hide-from-model') ? 'Hello.' : JSON.stringify(results) }];
  const response = await fetch(`${process.env.MCP_LAB_MODEL_URL}/v1/messages`, {
    method: 'POST',
    body: JSON.stringify({ model: 'reference', messages }),
  });
  console.log(JSON.stringify(asArray(asObject(await response.json()).content)));
}
connection.wire.close();
