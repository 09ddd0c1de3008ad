// Notices when the lab itself stands still: stopped, suspended or starved of CPU.
import type { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Event } from '../recording/events.ts';

const TICK_MS = 100;

/** Most of the grace period, and the shortest timeout that a case gives a client. A busy machine stays below it. */
const STALL_MS = 2000;

/** Records the first stall after the client's start as a fault. It returns the function that ends the watch. */
export function watchForStalls(recorder: Recorder<Event>): () => void {
  let last = recorder.elapsedMs;
  const timer = setInterval(() => {
    const since = last;
    last = recorder.elapsedMs;
    if (last - since < STALL_MS) return;
    const start = recorder.events.find(({ kind }) => kind === 'client-start');
    const stalledMs = start ? last - Math.max(since, start.ms) : 0;
    if (stalledMs < STALL_MS) return;
    const detail = `The lab stood still for ${(stalledMs / 1000).toFixed(1)} s, so the outcome may not be the client's doing.`;
    recorder.record({ kind: 'fault', cause: 'lab-stalled', detail });
    clearInterval(timer);
  }, TICK_MS);
  return () => clearInterval(timer);
}
