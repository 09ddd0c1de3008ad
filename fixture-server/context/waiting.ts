/** How long the lab waits for a client's background work, as a slow real server or model would give it. */
export const GRACE_MS = 3000;

export function aborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve();
    else signal.addEventListener('abort', () => resolve(), { once: true });
  });
}

/** Lets one part of a test wait for a state that another part brings about. */
export class Progress {
  readonly #waiting = new Set<(last: boolean) => void>();
  ended = false;
  /** Whether a wait has run its full time, so that a faster client might have met something else. */
  timeRanOut = false;

  /** Resolves to true as soon as the condition holds, or to false when the time is up or the test ends. */
  until(condition: () => boolean, ms: number): Promise<boolean> {
    if (this.ended || condition()) return Promise.resolve(condition());
    return new Promise((resolve) => {
      const look = (last: boolean): void => {
        const holds = condition();
        if (!holds && !last) return;
        if (!holds && !this.ended && ms > 0) this.timeRanOut = true;
        clearTimeout(timer);
        this.#waiting.delete(look);
        resolve(holds);
      };
      const timer = setTimeout(look, ms, true);
      this.#waiting.add(look);
    });
  }

  /** For where waiting is the case. It ends early with the test. */
  async pause(ms: number): Promise<void> {
    await this.until(() => false, ms);
  }

  changed(): void {
    for (const look of this.#waiting) look(this.ended);
  }

  end(): void {
    this.ended = true;
    this.changed();
  }
}
