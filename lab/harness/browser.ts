// The lab in the place of the user's browser. It goes only to this test's authorization server, and from there back to loopback.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { recordedParams } from '../../fixture-server/auth/record.ts';
import type { Fixture } from '../../fixture-server/core/fixture.ts';
import type { OAuthStep } from '../../fixture-server/protocol/events.ts';
import { labError } from '../../fixture-server/protocol/recorder.ts';
import { isLoopback } from '../../fixture-server/transports/loopback.ts';
import { openerScripts } from '../system/programs.ts';
import type { Sandbox } from '../system/workspace.ts';
import { escapeRegExp } from '../util/text.ts';
import { callBack } from './callback.ts';

const POLL_MS = 25;

/** An address that is only printed waits this long for the client to open it itself. */
const PRINTED_MS = 1500;

/** A person takes a moment, in which a client may only be starting to listen for its callback. */
const PATIENCE = { tries: 20, ms: 100 };

export class StandInBrowser {
  /** Makes a client's usual ways of opening an address come here. */
  readonly env: Record<string, string>;
  readonly #inbox: string;
  readonly #seen = new Set<string>();
  readonly #timer = setInterval(() => this.#collect(), POLL_MS);
  readonly #closed = new AbortController();
  readonly #requests: Promise<unknown>[] = [];
  readonly #onlyPrinted = new Set<string>();
  #opensItself = false;
  #printed = '';

  constructor(
    private readonly fixture: Fixture,
    private readonly origin: string,
    { dir, env }: Sandbox,
  ) {
    const bin = join(dir, 'browser');
    this.#inbox = join(bin, 'addresses');
    mkdirSync(bin, { recursive: true });
    const scripts = Object.entries(openerScripts(this.#inbox));
    for (const [name, text] of scripts) writeFileSync(join(bin, name), text, { mode: 0o755 });
    this.env = { PATH: bin + delimiter + env.PATH, ...(scripts[0] && { BROWSER: join(bin, scripts[0][0]) }) };
  }

  /** Takes what a client prints. An address is whole once something that cannot be part of it follows. */
  read(text: string): void {
    const whole = new RegExp(
      `${escapeRegExp(this.origin)}/[^\\s?"']*\\?[^\\s"'<>\\p{Cc}]*client_id=[^\\s"'<>\\p{Cc}]*(?=[\\s"'<>\\p{Cc}])`,
      'gu',
    );
    this.#printed = this.#printed.slice(-4000) + text;
    for (const [address] of this.#printed.matchAll(whole)) {
      this.#onlyPrinted.add(address);
      setTimeout(() => this.#opensItself || this.#open(address), PRINTED_MS).unref();
    }
  }

  /** Follows what a client left as it went. Otherwise one that did not wait for its user would seem to have refused. */
  async finish(): Promise<void> {
    this.#collect();
    if (!this.#opensItself) for (const address of this.#onlyPrinted) this.#open(address);
    await Promise.all(this.#requests);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#closed.abort();
  }

  #collect(): void {
    const lines = existsSync(this.#inbox) ? readFileSync(this.#inbox, 'utf8').split('\n').slice(0, -1) : [];
    for (const address of lines.filter((line) => URL.canParse(line))) {
      // A client that opens any other address, such as a page of its own, is followed by what it prints.
      this.#opensItself ||= this.#isOurs(new URL(address));
      this.#open(address);
    }
  }

  #isOurs({ origin }: URL): boolean {
    return origin === this.origin || origin === this.fixture.origin;
  }

  #open(address: string): void {
    if (this.#seen.has(address) || this.#closed.signal.aborted) return;
    this.#seen.add(address);
    this.#requests.push(
      this.#follow(address).catch(
        (error) => this.#closed.signal.aborted || this.fixture.recorder.abandon(labError(error)),
      ),
    );
  }

  async #follow(address: string): Promise<void> {
    const url = new URL(address);
    if (!this.#isOurs(url))
      return this.#record(url.searchParams.has('client_id') ? 'authorize' : 'other', url, async () => 0);
    const response = await fetch(url, { redirect: 'manual', signal: this.#closed.signal });
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location) return;
    const back = new URL(location);
    if (back.protocol !== 'http:' || !isLoopback(back))
      throw new Error(
        `the client's callback, at ${back.protocol}//${back.host}, is not on loopback, so it needs a real browser`,
      );
    await this.#record('callback', back, () => this.#deliver(back));
  }

  async #record(
    step: OAuthStep,
    { origin, pathname, searchParams }: URL,
    status: () => Promise<number>,
  ): Promise<void> {
    const { recorder } = this.fixture;
    const connection = this.fixture.nextConnection();
    const params = recordedParams(Object.fromEntries(searchParams));
    if (recorder.record({ kind: 'oauth-request', connection, step, method: 'GET', url: origin + pathname, params }))
      recorder.record({ kind: 'oauth-response', connection, step, status: await status() });
  }

  async #deliver(url: URL): Promise<number> {
    for (let tries = 0; tries < PATIENCE.tries; tries++) {
      const status = await callBack(url);
      if (status !== 0) return status;
      await this.fixture.progress.pause(PATIENCE.ms);
    }
    return 0;
  }
}
