import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { LabError } from '../errors.ts';
import { compiled } from '../paths.ts';
import type { OnEvent, RunEvent } from './events.ts';
import type { Conditions, Planned } from './plan.ts';

export type ToWorker = { type: 'execute'; tests: Planned[]; conditions: Conditions } | { type: 'stop' };
export type FromWorker = RunEvent | { type: 'failed'; reason: string };

/** Runs tests in one process that starts behind `prefix`, where loopback is the only network. */
export async function executeSealed(
  prefix: string[],
  tests: Planned[],
  conditions: Conditions,
  onEvent: OnEvent,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return;
  const [file = '', ...args] = [...prefix, process.execPath, compiled('lab', 'run', 'sealed-worker.ts')];
  // In a group of its own, so that Ctrl-C comes through this process. The advanced form sends a shared case once.
  const worker = spawn(file, args, {
    detached: true,
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const tell = (message: ToWorker): void => void worker.send(message, () => {});
  const stop = (): void => tell({ type: 'stop' });
  let failure: unknown;
  worker.on('message', (message: FromWorker) => {
    try {
      if (message.type === 'failed') throw new LabError(message.reason);
      onEvent(message);
    } catch (error) {
      failure ??= error;
      stop();
    }
  });
  signal.addEventListener('abort', stop);
  tell({ type: 'execute', tests, conditions });
  const [status, endedBy] = await once(worker, 'close').finally(() => signal.removeEventListener('abort', stop));
  if (failure) throw failure;
  if (status !== 0) throw new LabError(`The lab's sealed process ended with ${endedBy ?? `status ${status}`}.`);
}
