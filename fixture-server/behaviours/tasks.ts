// Long-running tool calls, in the two designs that MCP has had for them.
import type { Call } from '../context/call.ts';
import { clientDeclares } from '../context/capabilities.ts';
import { asArray, asObject, type JsonObject } from '../protocol/json.ts';
import { ERROR, RpcError } from '../protocol/jsonrpc.ts';
import { behaviour, ON } from './behaviour.ts';

const EXTENSION = 'io.modelcontextprotocol/tasks';
const POLL_MS = 100;
const TTL_MS = 60_000;

interface Task {
  taskId: string;
  createdAt: string;
  result: JsonObject;
  polls: number;
}

/** A task is still working when it is first polled, so that one poll is not enough. */
function describe({ taskId, createdAt, result, polls }: Task, stateless: boolean): JsonObject {
  const done = polls > 1;
  const common = { taskId, status: done ? 'completed' : 'working', createdAt, lastUpdatedAt: new Date().toISOString() };
  if (!stateless) return { ...common, ttl: TTL_MS, pollInterval: POLL_MS };
  return {
    ...common,
    ttlMs: TTL_MS,
    pollIntervalMs: POLL_MS,
    result: done ? { resultType: 'complete', ...result } : undefined,
  };
}

function requireTaskSupport(call: Call): void {
  if (!call.stateless && !call.params.task)
    throw new RpcError(ERROR.unknownMethod, 'This tool must be called as a task');
  if (call.stateless && !clientDeclares(call, `extensions.${EXTENSION}`)) {
    const requiredCapabilities = { extensions: { [EXTENSION]: {} } };
    throw new RpcError(ERROR.missingCapability, 'This tool needs the tasks extension', { requiredCapabilities });
  }
}

export const TASKS = {
  tasks: behaviour({
    revision: 1,
    summary: "Every tool runs only as a task, in the design of the client's revision.",
    options: ON,
    start(_on, fixture) {
      const tasks = new Map<unknown, Task>();
      const named = ({ params }: Call): Task => {
        const task = tasks.get(params.taskId);
        if (!task) throw new RpcError(ERROR.invalidParams, 'Unknown task');
        return task;
      };
      fixture.declare('tasks', { requests: { tools: { call: {} } } });
      fixture.declare('extensions', { [EXTENSION]: {} });
      fixture.methods.set('tasks/get', {
        handle(call) {
          named(call).polls++;
          return describe(named(call), call.stateless);
        },
      });
      fixture.methods.set('tasks/result', {
        only: 'handshake',
        handle: (call) => ({
          ...named(call).result,
          _meta: { 'io.modelcontextprotocol/related-task': { taskId: call.params.taskId } },
        }),
      });
      return {
        async answer(call, next) {
          const result = await next(call);
          if (call.method === 'tools/list' && !call.stateless) {
            return {
              tools: asArray(result.tools).map((tool) => ({
                ...asObject(tool),
                execution: { taskSupport: 'required' },
              })),
            };
          }
          if (call.method !== 'tools/call') return result;
          requireTaskSupport(call);
          const task = { taskId: `task-${tasks.size + 1}`, createdAt: new Date().toISOString(), result, polls: 0 };
          tasks.set(task.taskId, task);
          return call.stateless ? { resultType: 'task', ...describe(task, true) } : { task: describe(task, false) };
        },
      };
    },
  }),
};
