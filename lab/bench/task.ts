// What a suite's task is given, and how it ends.
import type { JsonObject } from '../../fixture-server/protocol/json.ts';
import type { ServerTool } from '../connect/tool.ts';
import type { Exchange } from '../connect/wire/exchange.ts';
import type { Workspace } from '../system/workspace.ts';
import type { Role } from './roles.ts';

export type TaskStatus = 'passed' | 'failed' | 'error' | 'skipped';

/** Ends a task that has not passed. */
export class TaskEnd extends Error {
  constructor(
    readonly status: Exclude<TaskStatus, 'passed'>,
    reason: string,
  ) {
    super(reason);
  }
}

export interface TaskActions {
  /** The adapter's choice for this task, or the first tool that fits one of the roles. Without one, the task is skipped. */
  choose(...roles: Role[]): [ServerTool, Role];
  find(role: Role): ServerTool | undefined;
  /** The task's own call, which is timed. It ends the task unless the tool answers with success. */
  call(tool: ServerTool, inputs: JsonObject): Promise<Exchange>;
  /** A call that only prepares it. */
  prepare(tool: ServerTool, inputs: JsonObject): Promise<Exchange>;
  /** Waits a moment for an effect, and fails the task with `otherwise` if it does not come. */
  expect(effect: () => unknown, otherwise: string): Promise<void>;
}

export interface SuiteContext {
  /** A fresh folder for the suite's files. */
  dir: string;
  /** The folders in which the server may leave a file. The first is where it runs. */
  serverFolders: string[];
  /** The server's arguments and settings, with their placeholders. */
  words: string[];
  workspace: Workspace;
}

export interface Suite {
  /** The values of the placeholders. */
  places: Record<string, string>;
  tasks: Record<string, (actions: TaskActions) => Promise<void>>;
  close(): unknown;
}

export function uses({ words }: SuiteContext, place: string): boolean {
  return words.some((word) => word.includes(`{{${place}}}`));
}
