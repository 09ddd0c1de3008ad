import type { Unstamped, WireEvent } from '../../../fixture-server/protocol/events.ts';
import { dig, isObject, type JsonObject } from '../../../fixture-server/protocol/json.ts';
import { LIMITS, mebibytes } from '../../../fixture-server/protocol/limits.ts';
import type { Recorder } from '../../../fixture-server/protocol/recorder.ts';
import { parseBounded } from '../../recording/bounded.ts';
import type { Note } from '../../recording/events.ts';
import { OpenRequests } from '../../recording/open-requests.ts';
import type { RequestOutcome } from './exchange.ts';

export type ServerEvent = WireEvent | Note;

/** A flood of what answers nothing must not fill the recording. This many are kept of each session. */
const UNASKED = { messages: 200, characters: 4000 };

interface Awaited {
  method: string;
  id?: unknown;
  /** The server has reported progress on it. */
  working?: boolean;
  settle(outcome: RequestOutcome): void;
}

type Http = Pick<RequestOutcome, 'status' | 'challenge'>;

/** Records one session's traffic before the SDK sees it, and tells from that alone how the open request ended. */
export class RecordingTransport {
  awaited: Awaited | undefined;
  /** What the server sent where a message was due, and that is none. */
  readonly strays: { seq: number; text: string }[] = [];
  readonly #open = new OpenRequests<Awaited>();
  #unasked = 0;

  constructor(readonly recorder: Recorder<ServerEvent>) {}

  /** The number that the next event will have. It names a new process or HTTP exchange too. */
  get next(): number {
    return this.recorder.events.length + 1;
  }

  record(event: Unstamped<ServerEvent>): number {
    this.recorder.record(event);
    return this.recorder.events.length;
  }

  /** Gives the id of the awaited request, where this is it. */
  sent(connection: number, text: string): unknown {
    this.record({ kind: 'message', connection, from: 'client', text });
    const message = parseBounded(text);
    if (!this.awaited || dig(message, 'method') !== this.awaited.method) return undefined;
    this.awaited.id = dig(message, 'id');
    if (this.awaited.id !== undefined) this.#open.add({ connection, from: 'client' }, this.awaited.id, this.awaited);
    return this.awaited.id;
  }

  /** Gives the messages in the text, for the SDK. `http` is set for the response to the awaited request itself. */
  heard(connection: number, text: string, http?: Http): JsonObject[] {
    const messages = [parseBounded(text)].flat().filter(isRpc);
    const { awaited } = this;
    const isAnswer = ({ id, method, error }: JsonObject): boolean => {
      if (method !== undefined || awaited?.id === undefined) return false;
      // A server that cannot read a request refuses it with no id. On HTTP the exchange still shows which it was.
      if (id == null) return Boolean(error && http);
      return this.#open.take({ connection, from: 'server' }, id) === awaited;
    };
    const answer = messages.find(isAnswer);
    if (awaited && messages.some((each) => isProgressOf(each, awaited.id))) awaited.working = true;
    if (!answer && ++this.#unasked > UNASKED.messages) return [];
    // It is not cut inside a word, where half a secret could no longer be recognised.
    const kept =
      answer || text.length <= UNASKED.characters
        ? text
        : `${text.slice(0, UNASKED.characters).replace(/[^\s"]{0,500}$/, '')}…`;
    const seq = this.record({ kind: 'message', connection, from: 'server', text: kept });
    if (messages.length === 0 && (http?.status ?? 200) < 300) this.strays.push({ seq, text: kept });
    if (answer && !this.recorder.fatalFault) {
      const end = answer.error == null ? 'result' : 'error';
      awaited?.settle({ end, seq, body: answer[end], ...http });
    }
    return messages;
  }

  /** Ends the awaited request without an answer, and says so in the recording. */
  fail(end: RequestOutcome['end'], detail: string, more: Partial<RequestOutcome> = {}): void {
    const seq = more.seq ?? this.record({ kind: 'note', from: 'lab', text: detail });
    this.awaited?.settle({ end, detail, ...more, seq });
  }

  tooLarge(): void {
    this.fail('too-large', `The reply passed ${mebibytes(LIMITS.messageBytes)}, and was not read further.`);
  }
}

function isRpc(value: unknown): value is JsonObject {
  if (!isObject(value)) return false;
  return value.jsonrpc === '2.0' || ('id' in value && ('result' in value || 'error' in value));
}

function isProgressOf(message: JsonObject, id: unknown): boolean {
  return message.method === 'notifications/progress' && dig(message, 'params', 'progressToken') === id;
}
