import { createLogUpdate } from 'log-update';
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
  readonly #liveLine = isInteractive(process.stderr)
    ? createLogUpdate(process.stderr, { showCursor: true })
    : undefined;
  readonly #running: string[] = [];
  readonly #skipped: string[] = [];
  #done = 0;
  #total = 0;

  take(event: RunEvent): void {
    this.clear();
    switch (event.type) {
      case 'installing':
        note(`Installing ${event.client}…`);
        break;
      case 'shard': {
        const { index, count, tests, total, seconds, fingerprint } = event.shard;
        note(
          `Shard ${index}/${count} of split ${fingerprint}: ${tests} of ${plural(total, 'test')}, about ${seconds} s with one job.`,
        );
        break;
      }
      case 'install-failed':
        complain(`${event.client} could not be installed, so it has no result: ${event.reason}`);
        break;
      case 'not-applicable':
        this.#skipped.push(`${event.client} ${event.case}: ${event.reason}`);
        if (event.test) {
          this.#ended(event.test);
          this.#total--;
        }
        break;
      case 'skipped':
        warn(`${event.client} is skipped: ${event.reason}`);
        this.#total -= event.tests ?? 0;
        break;
      case 'planned':
        this.#total += event.tests;
        break;
      case 'started':
        this.#running.push(label(event.test));
        break;
      case 'required':
        note(dim(`First ${label(event.test)}, which another case requires: ${event.result.status} ${event.result.id}`));
        break;
      case 'result':
        this.#ended(event.test);
        this.#noteResult(event.result);
    }
    this.#draw();
  }

  #ended(test: TestLabel): void {
    this.#running.splice(this.#running.indexOf(label(test)), 1);
  }

  #noteResult(result: Extract<RunEvent, { type: 'result' }>['result']): void {
    const { id, reason, durationMs, client, profile, transport } = result;
    const count = `[${String(++this.#done).padStart(String(this.#total).length)}/${this.#total}] `;
    const test = ` ${client.id}@${client.version}${profile === 'default' ? '' : ` (${profile})`} ${result.case} ${transport} `;
    note(dim(count), statusSpan(result), test, dim(`${(durationMs / 1000).toFixed(1)} s ${id}`));
    const remark = result.measurement?.text ?? reason;
    if (remark) note(' '.repeat(count.length + 2), dim(clip(remark, 300)));
  }

  #draw(): void {
    if (this.#running.length > 0)
      this.#liveLine?.(safe(`${this.#done}/${this.#total} done; running ${this.#running.join(', ')}`));
  }

  /** Anything else that is printed has to come after this, or it would be erased in place of the live line. */
  clear(): void {
    this.#liveLine?.clear();
  }

  warn(message: string): void {
    this.clear();
    warn(message);
    this.#draw();
  }

  finish(): void {
    this.clear();
    const skipped = this.#skipped;
    if (skipped.length > NAMED_SKIPS)
      note(`${plural(skipped.length, 'test')} did not apply. Name a case with --case to see why.`);
    else for (const line of skipped) note(`Not tested: ${line}`);
  }
}
