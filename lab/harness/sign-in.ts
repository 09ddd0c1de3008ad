// What a user does around a client in a case with a sign-in: the browser, the client's login command, and a second start.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Login } from '../../clients/_shared/driver.ts';
import type { Authorization } from '../../fixture-server/auth/serve.ts';
import type { AuthOptions } from '../../fixture-server/core/auth-options.ts';
import type { Fixture } from '../../fixture-server/core/fixture.ts';
import { eventsOf } from '../recording/events.ts';
import { type Launch, startChild } from '../system/child.ts';
import { inTerminal } from '../system/programs.ts';
import { clip } from '../util/text.ts';
import { StandInBrowser } from './browser.ts';
import type { SessionContext } from './context.ts';

/** A client that rejects a callback may go on waiting for a better one. After this long the lab gives up, as its user would. */
const QUIET_MS = 10_000;

export const GAVE_UP = `It was still waiting ${QUIET_MS / 1000} s after the browser's last step, and was ended.`;

const OUTPUT_CHARACTERS = 1000;

/** The end of what a command printed, without the frames of a spinner, or the query that the recording has anyway. */
function gist(output: string): string {
  const lines = stripVTControlCharacters(output.replace(/\p{Cc}\[\d*[DG]/gu, '\n'))
    .replace(/\?\S*client_id=\S*/g, '?…')
    .split(/[\r\n]+/);
  const distinct = new Map(lines.map((line) => [line.replace(/[^\p{L}\p{N}]/gu, ''), line]));
  distinct.delete('');
  return [...distinct.values()].join(' ').replace(/\s+/g, ' ').trim().slice(-OUTPUT_CHARACTERS);
}

export class SignIn {
  readonly browser: StandInBrowser;
  /** For each process of the client. */
  readonly env: Record<string, string>;

  constructor(
    private readonly context: SessionContext,
    private readonly options: AuthOptions,
    fixture: Fixture,
    readonly authorization: Authorization,
  ) {
    const { authority, credentials } = authorization;
    this.browser = new StandInBrowser(fixture, authorization.origin(), context.sandbox);
    const file = join(context.sandbox.dir, 'authority.pem');
    if (authority) writeFileSync(file, authority);
    const trust = authority ? { NODE_EXTRA_CA_CERTS: file, SSL_CERT_FILE: file } : undefined;
    const told = context.client.driver?.kind === 'agent' ? undefined : { MCP_LAB_OAUTH: JSON.stringify(credentials) };
    this.env = { ...this.browser.env, ...trust, ...told };
  }

  get #login(): Login | undefined {
    return this.context.client.driver?.login;
  }

  /** Where the server lets the client connect without a token, its user has no cause to log in yet. */
  get logsInFirst(): boolean {
    return this.#login?.args !== undefined && !this.options.lazy;
  }

  /** Whether the client ended on a challenge that came in mid-conversation, which its user would meet by logging in. */
  get logsInAgain(): boolean {
    const { events } = this.context.recorder;
    const since = events.slice(events.findLastIndex(({ kind }) => kind === 'client-step') + 1);
    const challenged = eventsOf(since, 'http-response').some(({ headers }) => headers['www-authenticate']);
    const met = eventsOf(since, 'oauth-request').some(({ step }) => step === 'authorize');
    const expected = this.options.lazy === true || this.options.stepUp === 'granted';
    return this.#login?.args !== undefined && expected && challenged && !met;
  }

  /** Gives up where the client has done nothing since the browser's last step, for as long as a user would wait. */
  watch(until: Promise<unknown>, giveUp: () => void): void {
    const { recorder } = this.context;
    const before = recorder.events.length;
    let [latest, since] = [-1, 0];
    const watch = setInterval(() => {
      const { events } = recorder;
      const index = events.findLastIndex(({ kind }) => kind.startsWith('oauth-') || kind.startsWith('model-'));
      if (index !== latest) [latest, since] = [index, performance.now()];
      const event = index < before ? undefined : events[index];
      const waiting = event?.kind === 'oauth-response' && (event.step === 'authorize' || event.step === 'callback');
      if (waiting && performance.now() > since + QUIET_MS) giveUp();
    }, 100);
    const end = (): void => clearInterval(watch);
    until.then(end, end);
  }

  /** Runs the command by which a user finds out that the server wants a sign-in. */
  connect(launch: Launch): Promise<void> {
    return this.#run('command to check the server', launch, {});
  }

  logIn(launch: Launch): Promise<void> {
    return this.#run('login command', launch, this.#login ?? {});
  }

  async #run(name: string, launch: Launch, { terminal, answer }: Login): Promise<void> {
    const { recorder, workspace, timeoutMs, redact, signal } = this.context;
    const before = recorder.events.length;
    if (!recorder.record({ kind: 'client-step', step: 'login', text: `Its ${name} was started.` })) return;
    const quiet = new AbortController();
    let [printed, answered] = ['', false];
    const onOutput = (text: string, type: (line: string) => void): void => {
      this.browser.read(text);
      printed = printed.slice(-OUTPUT_CHARACTERS) + text;
      if (!answer || answered || !printed.includes(answer.after)) return;
      answered = true;
      type(answer.type);
    };
    const command = terminal ? inTerminal([launch.command].flat()) : launch.command;
    const child = startChild({ ...launch, command, input: true, onOutput }, workspace, timeoutMs, [
      signal,
      recorder.broken,
      quiet.signal,
    ]);
    this.watch(child.exited, () => quiet.abort());
    const { status, cutShort } = await child.exited;
    const { stdout, stderr } = await child.reap();
    const said = gist(redact(`${stdout}\n${stderr}`));
    const how = cutShort ? 'was still waiting, and was ended' : `exited with status ${status}`;
    recorder.record({ kind: 'client-step', step: 'login', text: `Its ${name} ${how}. ${said}`.trim() });

    // A command that never got to the fixture, or hung on the way, shows a fault in the driver and nothing of the client.
    const reached = recorder.events
      .slice(before)
      .some(({ kind }) => kind === 'http-request' || kind === 'oauth-request');
    if (cutShort === 'timeout' || !reached)
      recorder.abandon({
        cause: 'lab-error',
        detail: `The driver's ${name} ${reached ? 'hung' : 'never reached the server'}: ${clip(said, 200)}`,
      });
  }
}
