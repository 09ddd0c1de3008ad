// A process that outlives the lab just long enough to clean up after it, even after kill -9.
// Its stdin is a pipe from the lab: "+PID" and "-PID" lines as clients start and end, and then the end of input.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { killCarriersOf, killGroup } from '../platform.ts';

const [scratch = '', tag = ''] = process.argv.slice(2);
const running = new Set<number>();

for await (const line of createInterface({ input: process.stdin })) {
  if (line.startsWith('+')) running.add(Number(line));
  else running.delete(-Number(line));
}
for (const pid of running) killGroup(pid);
killCarriersOf(tag);
rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
