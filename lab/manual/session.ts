import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import type { ServerDefinition } from '../../fixture-server/core/definition.ts';
import { marker } from '../cases/markers.ts';
import { fill, labelsIn } from '../cases/placeholders.ts';
import { renamed } from '../cases/renamed.ts';
import type { Case, Test } from '../cases/schema.ts';
import { revisionsSpoken } from '../catalogue/uses.ts';
import type { ScriptedClient } from '../drivers/scripts.ts';
import { runFile } from '../store/layout.ts';
import type { Result } from '../store/result.ts';
import { resultsIn } from '../store/scan.ts';
import { digestOf } from '../util/digest.ts';
import { randomId } from '../util/ids.ts';
import { sharesList } from './offer.ts';
import { type OpenCase, type OperatorReport, storeReport } from './result.ts';
import { Service } from './service.ts';
import { namesInList, type Share, sharedServer } from './shared-list.ts';
import { sliceOf } from './slice.ts';
import type { SessionStart } from './start.ts';
import { type CaseAttempt, newAttempt, type OperatorIdentity, type State, writeState } from './state.ts';
import { validationError } from './validation.ts';
import { promptOf } from './words.ts';

/** An operator's way through the cases. Each change is on disk before it is shown. Emits `change` and `result`. */
export class ManualSession extends EventEmitter<{ change: []; result: [Result] }> {
  readonly state: State;
  readonly #folder: string;
  readonly #cases: Map<string, Case>;
  readonly #names: Map<string, Record<string, string>>;
  #service: Service | undefined;

  constructor(
    readonly client: ScriptedClient,
    readonly results: string,
    { state, folder, cases }: SessionStart,
  ) {
    super();
    this.setMaxListeners(0);
    this.state = state;
    this.#folder = folder;
    this.#cases = new Map(cases.map((each) => [each.id, each]));
    this.#names = namesInList(cases.filter(sharesList));
    // A crash may have come between storing a result and noting it.
    for (const { id, status, breach, reason } of this.stored())
      for (const attempt of state.attempts) if (attempt.id === id) attempt.outcome = { status, breach, reason };
  }

  get service(): Service {
    return this.#service as Service;
  }

  /** The first attempt that is not closed. */
  get current(): CaseAttempt | undefined {
    return this.state.attempts.find(({ outcome }) => !outcome);
  }

  get open(): OpenCase | undefined {
    const { current: attempt, service } = this;
    if (!attempt?.opened) return undefined;
    const { opened, nonce } = attempt;
    const test = this.#testOf(attempt);
    return {
      case: this.caseOf(attempt),
      attempt: { ...attempt, opened },
      names: this.#names.get(attempt.case) ?? {},
      test,
      prompt: promptOf(test),
      slice: sliceOf(service.traffic, { after: opened.after, nonce, others: this.#otherNonces() }),
      fatalFault: service.fatalFault,
      heard: service.recent.length > 0,
    };
  }

  caseOf(attempt: CaseAttempt): Case {
    return this.#cases.get(attempt.case) as Case;
  }

  /** With the names and the values that it has on the wire. */
  #testOf(attempt: CaseAttempt): Test {
    return fill(renamed(this.caseOf(attempt).test, this.#names.get(attempt.case)), attempt);
  }

  markersOf(attempt: CaseAttempt): string[] {
    return labelsIn(this.caseOf(attempt).test.server).map((label) => marker(attempt, label));
  }

  /** The results of this session, in the order in which they were stored. */
  stored(): Result[] {
    const { who, run } = this.state;
    return who ? [...resultsIn(this.results, runFile('', who.id, run), () => {})].map(({ result }) => result) : [];
  }

  save(): void {
    writeState(this.#folder, this.state);
    this.emit('change');
  }

  /** Serves what the current case needs, and opens that case once the operator has said who they are. */
  async advance(): Promise<void> {
    const { state, current } = this;
    if (current || !this.#service) await this.#serve(current);
    const service = state.service?.id as string;
    if (current && state.who && current.opened?.service !== service) {
      // A case with a server of its own has the whole of that server's recording.
      const after = this.#names.has(current.case) ? this.service.events.length : 0;
      current.opened = { at: new Date().toISOString(), service, after };
    }
    this.save();
  }

  async begin(who: OperatorIdentity): Promise<void> {
    this.state.who ??= who;
    await this.advance();
  }

  /** Closes the open case, or says why the report cannot be taken. */
  async close(report: OperatorReport): Promise<string | undefined> {
    const { open, current, state, results } = this;
    if (!open || !current || !state.who) return 'No case is open.';
    const refusal = validationError(report, open);
    if (refusal) return refusal;

    const result = report.ending === 'skip' ? undefined : storeReport(results, open, report, state, state.who);
    if (result === undefined) current.outcome = { status: 'skipped', reason: null };
    else if (typeof result === 'string') current.outcome = { status: 'not-applicable', reason: result };
    else {
      current.outcome = { status: result.status, breach: result.breach, reason: result.reason };
      this.emit('result', result);
    }
    await this.advance();
    return undefined;
  }

  /** Skips every case that is not closed. */
  async skipRest(): Promise<void> {
    if (!this.state.who) return;
    for (const attempt of this.state.attempts) attempt.outcome ??= { status: 'skipped', reason: null };
    await this.advance();
  }

  /** Gives a closed case another attempt, with a new nonce. Its earlier result stays. */
  async repeat(id: string): Promise<void> {
    const { state } = this;
    const old = state.attempts.find((attempt) => attempt.id === id && attempt.outcome);
    if (!old) return;
    const again = newAttempt(old.case);
    state.spent.push(old.nonce);
    state.attempts[state.attempts.indexOf(old)] = again;
    await this.advance();
  }

  /** A manual session that is not `over` can be resumed. */
  end(over: boolean): void {
    this.#service?.close(true);
    if (over) rmSync(this.#folder, { recursive: true, force: true });
    else writeState(this.#folder, { ...this.state, pid: 0 });
  }

  #otherNonces(): string[] {
    const { attempts, spent } = this.state;
    return [...spent, ...attempts.filter((each) => each !== this.current).map(({ nonce }) => nonce)];
  }

  /** The server for an attempt, and a word that is the same for as long as the client need not reconnect. */
  #serverFor(attempt: CaseAttempt | undefined): { server: ServerDefinition; serves: string; shared: boolean } {
    if (attempt && !this.#names.has(attempt.case)) {
      const test = this.#testOf(attempt);
      const speaks = revisionsSpoken(test, this.state.transport);
      return { server: { ...test.server, speaks }, serves: attempt.id, shared: false };
    }
    const shares = this.state.attempts.flatMap((keys): Share[] => {
      const names = this.#names.get(keys.case);
      return names ? [{ case: this.caseOf(keys), keys, names }] : [];
    });
    const server = sharedServer(shares, this.state.who && shares.find(({ keys }) => keys === attempt));
    const serves = digestOf([shares.map((share) => share.case.hash), server.resources?.map(({ uri }) => uri)]);
    return { server, serves, shared: true };
  }

  async #serve(attempt: CaseAttempt | undefined): Promise<void> {
    const { state } = this;
    const { server, serves, shared } = this.#serverFor(attempt);
    const same = state.service?.serves === serves && !this.#service?.fatalFault;
    if (!same || !this.#service) {
      state.opens ||= this.#service?.opened;
      this.#service?.close(false);
      // A behaviour's state is lost with the process, so only the shared list's recording can be continued.
      state.service = same && shared && state.service ? state.service : { id: randomId(), serves };
      this.#service = await Service.start({
        server,
        transport: state.transport,
        address: state.address,
        folder: this.#folder,
        id: state.service.id,
        mustOpen: !shared && state.opens === true,
        isLate: (text) =>
          !text.includes(this.current?.nonce ?? '\0') && this.#otherNonces().some((nonce) => text.includes(nonce)),
        onEvent: () => this.emit('change'),
      });
      const { entry } = this.#service;
      if ('url' in entry && state.address.port === 0) state.address.port = Number(new URL(entry.url).port);
    }
    if (attempt) this.#service.expect(attempt.nonce, shared ? server : undefined);
  }
}
