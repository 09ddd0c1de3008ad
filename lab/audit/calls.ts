// Calls the tools that may be run: with good inputs, with the ids that they gave, and with bad inputs.
import type { JsonObject } from '../../fixture-server/protocol/json.ts';
import { dig } from '../../fixture-server/protocol/json.ts';
import { type BadInputs, badInputs, goodInputs } from '../connect/inputs.ts';
import { type Mode, refusalOf } from '../connect/safety.ts';
import { requiredOf, type ServerTool, wordsOf } from '../connect/tool.ts';
import { type Exchange, isRefusal, needsLogin, succeeded } from '../connect/wire/exchange.ts';
import { type Group, groupBy } from '../util/collections.ts';
import { asInput, type FoundId, idInputsOf, idsIn } from './ids.ts';
import type { Worker } from './worker.ts';

const WAITS = /^(wait|await|poll|watch|listen|sleep)$/;

export interface AuditCall {
  tool: ServerTool;
  exchange: Exchange;
}

export interface GoodCall extends AuditCall {
  /** Set where every required input was an id that another tool gave. */
  chained?: FoundId | undefined;
}

export interface Skipped {
  name: string;
  reason: string;
}

export interface Calls {
  good: GoodCall[];
  bad: (AuditCall & BadInputs)[];
  skipped: Skipped[];
  /** Why tools that might have run did not. */
  halted?: string | undefined;
}

/** Where two definitions share a name, the server decides which runs, so both have to be safe. */
export function whyNotCalled(definitions: Group<ServerTool>, mode: Mode): string | undefined {
  const [tool] = definitions;
  const refusal = definitions.map((each) => refusalOf(each, mode)).find(Boolean);
  if (refusal) return refusal;
  if (dig(tool, 'execution', 'taskSupport') === 'required') return 'It runs only as a task.';
  return wordsOf(tool.name).some((word) => WAITS.test(word))
    ? 'It waits for something, so its silence would prove nothing.'
    : undefined;
}

function withIds(
  tool: ServerTool,
  made: JsonObject,
  ids: FoundId[],
): { inputs: JsonObject; chained: FoundId | undefined } {
  const found = idInputsOf(tool).flatMap(([name, entity]) => {
    const id = ids.find((each) => each.entity === entity && each.from !== tool);
    return id ? [[name, id] as const] : [];
  });
  const inputs = { ...made, ...Object.fromEntries(found.map(([name, id]) => [name, asInput(tool, name, id)])) };
  // With a second input, a refusal could be for that one, or for the pair.
  return { inputs, chained: requiredOf(tool.inputSchema).length === 1 ? found[0]?.[1] : undefined };
}

/** `tools` holds every definition that was listed, those of the working session first. */
export async function callTools(worker: Worker, tools: ServerTool[], offered: Set<string>, mode: Mode): Promise<Calls> {
  const calls: Calls = { good: [], bad: [], skipped: [] };
  const skip = ({ name }: ServerTool, reason: string): void => void calls.skipped.push({ name, reason });
  const call = (tool: ServerTool, inputs: JsonObject): Promise<Exchange | string> =>
    worker.ask('tools/call', { name: tool.name, arguments: inputs }, tool);
  const allowed: ServerTool[] = [];
  for (const definitions of groupBy(tools, ({ name }) => name).values()) {
    const [tool] = definitions;
    const reason =
      whyNotCalled(definitions, mode) ??
      (offered.has(tool.name) ? undefined : 'It is listed only in the other generation.');
    if (reason) skip(tool, reason);
    else allowed.push(tool);
  }

  const ids: FoundId[] = [];
  for (const tool of allowed.toSorted((a, b) => idInputsOf(a).length - idInputsOf(b).length)) {
    const made = worker.halted ?? goodInputs(tool);
    const { inputs, chained } =
      typeof made === 'string' ? { inputs: undefined, chained: undefined } : withIds(tool, made, ids);
    const exchange = inputs ? await call(tool, inputs) : (made as string);
    if (typeof exchange === 'string') skip(tool, exchange);
    else if (needsLogin(exchange)) skip(tool, `It needs a login (HTTP ${exchange.status}). Use --login or --header.`);
    else if (exchange.end === 'unsent') skip(tool, `The call could not be made: ${exchange.detail}`);
    else {
      calls.good.push({ tool, exchange, chained });
      if (succeeded(exchange)) ids.push(...idsIn(tool, exchange));
    }
  }

  for (const { tool, exchange: good } of calls.good) {
    if (worker.halted || !(succeeded(good) || isRefusal(good))) continue;
    for (const bad of badInputs(tool, good.params.arguments as JsonObject)) {
      const exchange = await call(tool, bad.inputs);
      if (typeof exchange !== 'string' && exchange.end !== 'unsent' && !needsLogin(exchange))
        calls.bad.push({ ...bad, tool, exchange });
    }
  }
  return { ...calls, halted: allowed.length > 0 ? worker.halted : undefined };
}
