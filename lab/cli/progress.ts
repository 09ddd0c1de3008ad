import { complain, dim, isInteractive, note, safe, warn } from '../report/terminal.ts';
import type { RunEvent, TestLabel } from '../runner/events.ts';
import { clip, plural } from '../util/text.ts';
import { statusSpan } from './status.ts';

/** Past this many, the cases that do not apply are counted and not named. */
const NAMED_SKIPS = 8;

function label({ client, case: id, transport }: TestLabel): string {
  return `${client} ${id} ${transport}`;
}

/** A line for each result on stderr. In a terminal, one more line below them shows what is running now. */
export class ProgressReport {
  readonly #live = isInteractive(process.stderr);
  readonly #running: string[] = [];
  readonly #skipped: string[] = [];
  #done = 0;
  #total = 0;

  take(event: RunEvent): void {
    this.clear();
    if (event.type === 'installing') note(`Installing ${event.client}…`);
    else if (event.type === 'shard') {
      const { index, count, tests, total, seconds, fingerprint } = event.shard;
      note(
        `Shard ${index}/${count} of split ${fingerprint}: ${tests} of ${plural(total, 'test')}, about ${seconds} s with one job.`,
      );
    } else if (event.type === 'install-failed')
      complain(`${event.client} could not be installed, so it has no result: ${event.reason}`);
    else if (event.type === 'not-applicable') {
      this.#skipped.push(`${event.client} ${event.case}: ${event.reason}`);
      if (event.test) {
        this.#running.splice(this.#running.indexOf(label(event.test)), 1);
        this.#total--;
      }
    } else if (event.type === 'skipped') {
      warn(`${event.client} is skipped: ${event.reason}`);
      this.#total -= event.tests ?? 0;
    } else if (event.type === 'planned') this.#total += event.tests;
    else if (event.type === 'started') this.#running.push(label(event.test));
    else {
      this.#running.splice(this.#running.indexOf(label(event.test)), 1);
      const { id, status, reason, durationMs, client, profile, transport } = event.result;
      const count = `[${String(++this.#done).padStart(String(this.#total).length)}/${this.#total}] `;
      const test = ` ${client.id}@${client.version}${profile === 'default' ? '' : ` (${profile})`} ${event.result.case} ${transport} `;
      note(dim(count), statusSpan(status), test, dim(`${(durationMs / 1000).toFixed(1)} s ${id}`));
      const remark = event.result.measurement?.text ?? reason;
      if (remark) note(' '.repeat(count.length + 2), dim(clip(remark, 300)));
    }
    if (this.#live && this.#running.length > 0) {
      const line = `${this.#done}/${this.#total} done; running ${this.#running.join(', ')}`;
      process.stderr.write(clip(safe(line), (process.stderr.columns || 80) - 1));
    }
  }

  clear(): void {
    if (this.#live) process.stderr.write('\r\x1b[K');
  }

  finish(): void {
    this.clear();
    const skipped = this.#skipped;
    if (skipped.length > NAMED_SKIPS)
      note(`${plural(skipped.length, 'test')} did not apply. Name a case with --case to see why.`);
    else for (const line of skipped) note(`Not tested: ${line}`);
  }
}
