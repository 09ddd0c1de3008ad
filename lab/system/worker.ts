// Work that is done in a process of its own, behind the network seal. Both ends of the line are here.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { LabError, messageOf, UsageError } from '../util/errors.ts';
import { sealedCommand } from './seal.ts';

type ToWorker<Job> = { type: 'job'; job: Job } | { type: 'stop' };
type FromWorker<Event, Answer> =
  | { type: 'event'; event: Event }
  | { type: 'done'; answer: Answer }
  | { type: 'failed'; reason: string; usage: boolean };

/** Starts `script` inside the seal, and gives what its `serveParent` makes of the job. */
export async function askWorker<Job, Answer, Event = never>(
  { script, sameUser = false }: { script: string; sameUser?: boolean },
  job: Job,
  signal: AbortSignal,
  onEvent: (event: Event) => void = () => {},
): Promise<Answer> {
  const [file = '', ...args] = sealedCommand([process.execPath, script], sameUser);
  // In a group of its own, so that Ctrl-C comes through this process. The advanced form sends a shared object once.
  const worker = spawn(file, args, {
    detached: true,
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const tell = (message: ToWorker<Job>): void => void worker.send(message, () => {});
  const stop = (): void => tell({ type: 'stop' });
  let failure: unknown;
  let answer: Answer | undefined;
  worker.on('message', (message: FromWorker<Event, Answer>) => {
    try {
      if (message.type === 'failed') throw new (message.usage ? UsageError : LabError)(message.reason);
      if (message.type === 'done') answer = message.answer;
      else onEvent(message.event);
    } catch (error) {
      failure ??= error;
      stop();
    }
  });
  signal.addEventListener('abort', stop);
  tell({ type: 'job', job });
  if (signal.aborted) stop();
  const [status, endedBy] = await once(worker, 'close').finally(() => signal.removeEventListener('abort', stop));
  if (failure) throw failure;
  if (status !== 0) throw new LabError(`The lab's sealed process ended with ${endedBy ?? `status ${status}`}.`);
  return answer as Answer;
}

export function serveParent<Job, Answer, Event>(
  work: (job: Job, signal: AbortSignal, onEvent: (event: Event) => void) => Promise<Answer>,
): void {
  const stop = new AbortController();
  const tell = (message: FromWorker<Event, Answer>): Promise<unknown> =>
    new Promise((resolve) => process.send?.(message, resolve));
  // The lab was killed. Dying with it leaves the children to the watchdog, and the journals to the next command.
  process.on('disconnect', () => process.exit(1));
  process.on('message', async (message: ToWorker<Job>) => {
    if (message.type === 'stop') return stop.abort();
    await work(message.job, stop.signal, (event) => void tell({ type: 'event', event })).then(
      (answer) => tell({ type: 'done', answer }),
      (error) => tell({ type: 'failed', reason: messageOf(error), usage: error instanceof UsageError }),
    );
    process.exit(0);
  });
}
