// A process that outlives the lab just long enough to clean up after it, even after kill -9.
// Its stdin is a pipe from the lab: "+PID MARK" and "-PID" lines as processes start and end, ">PATH" for a
// further folder, and then the end of input.
import { rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { bearersOf, carriersOf, kill, killGroup } from './processes.ts';

const ROUNDS = 40;

const [scratch = '', tag = ''] = process.argv.slice(2);
const folders = [scratch];
const running = new Map<number, string | undefined>();

for await (const line of createInterface({ input: process.stdin })) {
  const [pid, mark] = line.split(' ');
  if (line.startsWith('>')) folders.push(line.slice(1));
  else if (line.startsWith('+')) running.set(Number(pid), mark);
  else running.delete(-Number(pid));
}
for (const pid of running.keys()) killGroup(pid);
// One look is not enough: a process may start another before it is ended, or be changing its program.
for (let round = 0; round < ROUNDS; round++) {
  const { carriers, unsure } = carriersOf(tag);
  const found = [...carriers, ...[...running.values()].flatMap((mark) => (mark ? bearersOf(mark) : []))];
  if (found.length === 0 && !unsure) break;
  for (const pid of found) kill(pid);
  await sleep(25);
}
// On Node 24 rmSync stops without a word where a file vanishes under it, and the lab may still be removing a test's folder.
for (const folder of folders) await rm(folder, { recursive: true, force: true, maxRetries: 5 });
