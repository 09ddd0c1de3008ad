// A client that does all that a case asks, unless a fault is switched on. The judge and every case are proved against it.
import type { JsonObject } from '../../fixture-server/protocol/json.ts';
import type { Ask } from '../../lab/cases/schema.ts';
import { messageOf } from '../../lab/util/errors.ts';
import { converse } from './agent.ts';
import { Connection } from './connection.ts';
import { fault, USES_MODEL } from './faults.ts';
import { Features } from './features.ts';
import { promptMessages } from './present.ts';

function report(error: unknown): void {
  console.log(`Error: ${messageOf(error)}`);
}

async function work(connection: Connection, features: Features): Promise<void> {
  await connection.open();
  await features.start();
  const opening: JsonObject[] = [];
  const asks: Ask[] = fault('only-connect') ? [] : JSON.parse(process.env.MCP_LAB_ASK ?? '');
  // With a model, calls and reads are the model's to make.
  for (const ask of asks.filter((each) => !USES_MODEL || !('call' in each || 'read' in each))) {
    const result = await features.perform(ask).catch(report);
    if (fault('crash-after-list')) process.exit(1);
    if (fault('hang')) await new Promise(() => setInterval(() => {}, 1000));
    if ('prompt' in ask && !fault('hide-from-model')) opening.push(...promptMessages(result));
    if (!fault('drop-result')) console.log(JSON.stringify(result));
  }
  if (USES_MODEL) console.log(await converse(features, connection.server.instructions, opening));
}

if (fault('never-connect')) process.exit(0);
if (fault('start-twice')) await new Connection().close();
const connection = new Connection();
await work(connection, new Features(connection)).catch(report);
await connection.close();
// Streams that are still open would keep the process alive.
process.stdout.write('', () => process.exit(0));
