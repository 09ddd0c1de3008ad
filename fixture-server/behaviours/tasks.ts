// Long-running tool calls, in the two designs that MCP has had for them.
import type { Call, Method } from '../context/call.ts';
import { clientDeclares, missingCapability } from '../context/capabilities.ts';
import { asArray, asObject, isObject, type JsonObject } from '../protocol/json.ts';
import { ERROR, RpcError } from '../protocol/jsonrpc.ts';
import { behaviour, ON } from './behaviour.ts';

const EXTENSION = 'io.modelcontextprotocol/tasks';
const POLL_MS = 100;
const TTL_MS = 60_000;

/** How long a task goes on once its client waits for it in `tasks/result`. */
const WORK_MS = 2 * POLL_MS;

interface Task {
  taskId: string;
  status: 'working' | 'completed' | 'failed' | 'cancelled';
  createdAt: string;
  lastUpdatedAt: string;
  result: JsonObject;
  polls: number;
}

function describe({ taskId, status, createdAt, lastUpdatedAt, result }: Task, stateless: boolean): JsonObject {
  const common = { taskId, status, createdAt, lastUpdatedAt };
  if (!stateless) return { ...common, ttl: TTL_MS, pollInterval: POLL_MS };
  return {
    ...common,
    ttlMs: TTL_MS,
    pollIntervalMs: POLL_MS,
    result: status === 'completed' ? { resultType: 'complete', ...result } : undefined,
  };
}

/** A task that has ended keeps its status. */
function end(task: Task, status: Task['status'], { fixture }: Call): void {
  if (task.status !== 'working') return;
  task.status = status;
  task.lastUpdatedAt = new Date().toISOString();
  fixture.progress.changed();
}

/** A tool's error fails its task in 2025-11-25. In the extension it is a result like any other. */
function finish(task: Task, call: Call): void {
  end(task, task.result.isError && !call.stateless ? 'failed' : 'completed', call);
}

function requireExtension(call: Call): void {
  const capability = `extensions.${EXTENSION}`;
  if (call.stateless && !clientDeclares(call, capability)) throw missingCapability(capability);
}

function methodsFor(tasks: Map<unknown, Task>): Record<string, Method> {
  function named(call: Call): Task {
    requireExtension(call);
    const task = tasks.get(call.params.taskId);
    if (!task) throw new RpcError(ERROR.invalidParams, 'Unknown task');
    return task;
  }
  return {
    'tasks/get': {
      handle(call) {
        const task = named(call);
        // A task is still working when it is first polled, so that one poll is not enough.
        if (++task.polls > 1) finish(task, call);
        return describe(task, call.stateless);
      },
    },
    'tasks/result': {
      only: 'handshake',
      async handle(call) {
        const task = named(call);
        await call.fixture.progress.until(() => task.status !== 'working', WORK_MS);
        finish(task, call);
        if (task.status === 'cancelled') throw new RpcError(ERROR.invalidParams, 'The task was cancelled');
        const related = { 'io.modelcontextprotocol/related-task': { taskId: task.taskId } };
        return { ...task.result, _meta: { ...asObject(task.result._meta), ...related } };
      },
    },
    'tasks/list': {
      only: 'handshake',
      handle({ params }) {
        if (params.cursor !== undefined) throw new RpcError(ERROR.invalidParams, 'Unknown cursor');
        return { tasks: [...tasks.values()].map((task) => describe(task, false)) };
      },
    },
    'tasks/cancel': {
      handle(call) {
        const task = named(call);
        if (!call.stateless && task.status !== 'working')
          throw new RpcError(ERROR.invalidParams, `The task has ended already: it is ${task.status}`);
        end(task, 'cancelled', call);
        return call.stateless ? {} : describe(task, false);
      },
    },
    'tasks/update': {
      only: 'stateless',
      handle(call) {
        named(call);
        if (!isObject(call.params.inputResponses))
          throw new RpcError(ERROR.invalidParams, 'inputResponses must be an object');
        // These tasks ask for nothing, and an answer to no open question is ignored.
        return {};
      },
    },
  };
}

export const TASKS = {
  tasks: behaviour({
    revision: 2,
    summary: "Every tool runs only as a task, in the design of the client's revision.",
    options: ON,
    start(_on, fixture) {
      const tasks = new Map<unknown, Task>();
      fixture.declare('tasks', { list: {}, cancel: {}, requests: { tools: { call: {} } } });
      fixture.declare('extensions', { [EXTENSION]: {} });
      for (const [name, method] of Object.entries(methodsFor(tasks))) fixture.methods.set(name, method);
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
          requireExtension(call);
          if (!call.stateless && !call.params.task)
            throw new RpcError(ERROR.unknownMethod, 'This tool must be called as a task');
          const [taskId, now] = [`task-${tasks.size + 1}`, new Date().toISOString()];
          const task: Task = { taskId, status: 'working', createdAt: now, lastUpdatedAt: now, result, polls: 0 };
          tasks.set(taskId, task);
          return call.stateless ? { resultType: 'task', ...describe(task, true) } : { task: describe(task, false) };
        },
      };
    },
  }),
};
