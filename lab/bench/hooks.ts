import type { JsonObject } from '../../fixture-server/protocol/json.ts';
import { messageOf, UsageError } from '../util/errors.ts';
import type { Hints } from './adapter.ts';

export interface HookContext {
  /** The server's working folder, and the values of the placeholders. */
  cwd: string;
  places: Record<string, string>;
  /** A hook may change them for the tasks that follow. */
  hints: Hints;
  /** Calls a tool, untimed, and gives its text. It throws where the tool fails, and before there is a connection. */
  call(tool: string, inputs?: JsonObject): Promise<string>;
}

/** What an adapter's `hooks.ts` may export. */
export interface Hooks {
  /** Before the server starts. If it throws, every task is skipped. */
  preConnect?(context: HookContext): unknown;
  /** If it throws, that task is skipped. */
  preTask?(context: HookContext, task: string): unknown;
  postTask?(context: HookContext, task: string): unknown;
  /** Last, before the server is stopped, whatever came before. */
  postConnect?(context: HookContext): unknown;
}

export async function loadHooks(file: string | undefined): Promise<Hooks> {
  if (file === undefined) return {};
  const { createJiti } = await import('jiti');
  try {
    return await createJiti(import.meta.url, { fsCache: false }).import<Hooks>(file, { default: true });
  } catch (error) {
    throw new UsageError(`${file}: cannot be loaded: ${messageOf(error)}`);
  }
}
