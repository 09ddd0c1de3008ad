import { Progress } from '../../fixture-server/context/waiting.ts';
import { dig, isObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { ERROR, RpcError } from '../../fixture-server/protocol/jsonrpc.ts';
import type { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Secrets } from '../connect/secrets.ts';
import type { Event, Note } from '../recording/events.ts';

export type CheckEvent = Event | Note;

/** What every message between a client and the user's server goes through, on any transport. */
export class CallFilter {
  readonly progress: Progress = new Progress();
  /** Set once the client has been given the last page of the tools. */
  listed = false;
  #connections = 0;

  constructor(
    readonly recorder: Recorder<CheckEvent>,
    private readonly allowed: Set<string>,
    private readonly secrets: Secrets,
  ) {}

  nextConnection(): number {
    return ++this.#connections;
  }

  note(text: string, from: Note['from'] = 'lab'): void {
    this.recorder.record({ kind: 'note', from, text });
  }

  /** Records a client's message. Undefined where it may go on; otherwise what the client is told in the server's place. */
  fromClient(connection: number, text: string): string | undefined {
    const recorded = this.recorder.record({ kind: 'message', connection, from: 'client', text });
    const parsed = tryParse(text);
    const messages = [parsed].flat().filter(isObject);
    const forbidden = messages.find(
      (each) => each.method === 'tools/call' && !this.allowed.has(dig(each, 'params', 'name') as string),
    );
    // What the lab cannot read, a more lenient server might take for a call.
    if (recorded && !forbidden && (parsed !== undefined || text.trim() === '')) return undefined;
    const why = forbidden
      ? 'The safety rules of mcp-lab do not let this tool run.'
      : 'mcp-lab did not pass this message on.';
    this.note(why);
    const refusals = messages.flatMap(({ id }) =>
      id === undefined ? [] : new RpcError(ERROR.invalidParams, why).toResponse(id as string),
    );
    return refusals.length === 0 ? '' : JSON.stringify(Array.isArray(parsed) ? refusals : refusals[0]);
  }

  /** Records a server's message, and gives it as the client gets it: unchanged, unless it holds the user's credential. */
  fromServer(connection: number, sent: string): string | undefined {
    const text = this.secrets.withhold(sent);
    if (!this.recorder.record({ kind: 'message', connection, from: 'server', text })) return undefined;
    const result = text.includes('"tools"') ? dig(tryParse(text), 'result') : undefined;
    this.listed ||= Array.isArray(dig(result, 'tools')) && typeof dig(result, 'nextCursor') !== 'string';
    this.progress.changed();
    return text;
  }
}
