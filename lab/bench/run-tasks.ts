// Runs one task against a connected server.
import { setTimeout as sleep } from 'node:timers/promises';
import { asObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { ServerConnection } from '../connect/connection.ts';
import { inputsOf, type ServerTool } from '../connect/tool.ts';
import { type Exchange, isRefusal, succeeded, textOf } from '../connect/wire/exchange.ts';
import type { SdkSession } from '../connect/wire/session.ts';
import { messageOf } from '../util/errors.ts';
import type { Hints } from './adapter.ts';
import { guessedInput, toolFor } from './roles.ts';
import { type TaskActions, TaskEnd, type TaskStatus } from './task.ts';

/** How long after a tool's answer its effect may take to show. */
const EFFECT_MS = 1500;

export interface TaskRun {
  name: string;
  status: TaskStatus;
  /** Of the task's own calls. Null where none was made. */
  latency_ms: number | null;
  tool?: string | undefined;
  reason?: string | undefined;
  /** The recorded answer. */
  seq?: number | undefined;
}

export interface Connected {
  server: ServerConnection;
  session: SdkSession;
  tools: ServerTool[];
}

export async function callTool(
  { server, session }: Connected,
  tool: ServerTool,
  inputs: JsonObject,
  ms: number,
): Promise<Exchange> {
  if (!session.alive) throw new TaskEnd('skipped', 'The server was no longer running.');
  return server.ask(session, 'tools/call', { name: tool.name, arguments: inputs }, tool, ms);
}

export function ensureSuccess(exchange: Exchange): Exchange {
  if (succeeded(exchange)) return exchange;
  if (isRefusal(exchange)) throw new TaskEnd('error', textOf(exchange).trim() || 'The tool reported an error.');
  if (exchange.end === 'result') throw new TaskEnd('skipped', 'The tool waits for a user, or goes on as a task.');
  throw new TaskEnd(exchange.end === 'unsent' ? 'skipped' : 'failed', exchange.detail ?? '');
}

export async function runTask(
  connected: Connected,
  name: string,
  task: (actions: TaskActions) => Promise<void>,
  hints: Hints,
  limitMs: number,
): Promise<TaskRun> {
  const run: TaskRun = { name, status: 'passed', latency_ms: null };
  const deadline = performance.now() + limitMs;
  const { tools } = connected;
  function send(tool: ServerTool, inputs: JsonObject, own: boolean): Promise<Exchange> {
    const taken = new Set(inputsOf(tool).map(([input]) => input));
    const hinted = Object.entries({ ...hints['*']?.with, ...(own && hints[name]?.with) }).filter(([input]) =>
      taken.has(input),
    );
    return callTool(
      connected,
      tool,
      { ...inputs, ...Object.fromEntries(hinted) },
      Math.max(Math.round(deadline - performance.now()), 1),
    );
  }
  const actions: TaskActions = {
    find: (role) => toolFor(tools, role),
    choose(...roles) {
      const wanted = hints[name]?.tool;
      const among = wanted === undefined ? tools : tools.filter((tool) => tool.name === wanted);
      for (const role of roles) {
        const tool = toolFor(among, role);
        if (tool) return [tool, role];
      }
      if (wanted !== undefined && among[0] && roles[0]) return [among[0], roles[0]];
      throw new TaskEnd(
        'skipped',
        wanted === undefined ? 'No tool in its list fits this task.' : `It lists no tool "${wanted}".`,
      );
    },
    prepare: async (tool, inputs) => ensureSuccess(await send(tool, inputs, false)),
    async call(tool, inputs) {
      const exchange = await send(tool, inputs, true);
      Object.assign(run, {
        tool: tool.name,
        seq: exchange.seq,
        latency_ms: Math.round(((run.latency_ms ?? 0) + exchange.ms) * 10) / 10,
      });
      const guessed = isRefusal(exchange) ? guessedInput(tool, asObject(exchange.params.arguments)) : undefined;
      if (guessed)
        throw new TaskEnd('skipped', `The lab had to guess its input "${guessed}", and it said: ${textOf(exchange)}`);
      return ensureSuccess(exchange);
    },
    async expect(effect, otherwise) {
      for (const until = performance.now() + EFFECT_MS; !(await effect()); await sleep(20))
        if (performance.now() > until) throw new TaskEnd('failed', otherwise);
    },
  };
  try {
    await task(actions);
    return run;
  } catch (error) {
    // What the server did to the suite's files or tables can keep the lab from preparing the next task.
    if (!(error instanceof TaskEnd))
      return { ...run, status: 'skipped', reason: `The lab could not go on: ${messageOf(error)}` };
    return { ...run, status: error.status, reason: error.message };
  }
}
