// The process in which sealed tests run. See sealed.ts.
import { messageOf } from '../errors.ts';
import { execute } from './execute.ts';
import type { FromWorker, ToWorker } from './sealed.ts';

const stop = new AbortController();
let sent: Promise<unknown> = Promise.resolve();

function tell(message: FromWorker): void {
  sent = new Promise((resolve) => process.send?.(message, resolve));
}

// The lab was killed. Dying with it leaves the clients to the watchdog, and the journals to the next command.
process.on('disconnect', () => process.exit(1));

process.on('message', async (message: ToWorker) => {
  if (message.type === 'stop') return stop.abort();
  await execute(message.tests, message.conditions, tell, stop.signal).catch((error) =>
    tell({ type: 'failed', reason: messageOf(error) }),
  );
  await sent;
  process.exit(0);
});
