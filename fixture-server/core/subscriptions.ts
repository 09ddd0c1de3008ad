import type { Call, Notify } from '../context/call.ts';
import { LIST_KINDS } from '../context/entries.ts';
import { aborted } from '../context/waiting.ts';
import { asArray, asObject, dig, type JsonObject } from '../protocol/json.ts';
import { META } from '../protocol/revisions.ts';

/** The open `subscriptions/listen` requests of the stateless revision. */
export class Subscriptions {
  readonly #open = new Map<Call, JsonObject>();

  /** Acknowledges what the fixture can honour, and stays open until the client cancels. */
  async listen(call: Call): Promise<JsonObject> {
    const wanted = asObject(call.params.notifications);
    const { capabilities } = call.fixture;
    const honoured: JsonObject = {};
    for (const kind of LIST_KINDS) {
      const filter = `${kind}ListChanged`;
      if (wanted[filter] === true && dig(capabilities, kind, 'listChanged')) honoured[filter] = true;
    }
    if (wanted.resourceSubscriptions && dig(capabilities, 'resources', 'subscribe')) {
      honoured.resourceSubscriptions = asArray(wanted.resourceSubscriptions).filter((uri) => typeof uri === 'string');
    }
    notify(call, 'notifications/subscriptions/acknowledged', { notifications: honoured });
    this.#open.set(call, honoured);
    call.fixture.progress.changed();
    await aborted(call.signal);
    this.#open.delete(call);
    return {};
  }

  /** The ways to send a notification to those who asked for it. */
  listeners(wants: (filter: JsonObject) => boolean): Notify[] {
    const calls = [...this.#open].flatMap(([call, filter]) => (wants(filter) ? [call] : []));
    return calls.map((call) => (method, params) => notify(call, method, params));
  }
}

function notify(call: Call, method: string, params: JsonObject): void {
  call.link.send({ jsonrpc: '2.0', method, params: { ...params, _meta: { [META.subscription]: call.id } } });
}
