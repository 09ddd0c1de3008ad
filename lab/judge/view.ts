import { asString, dig, mapStrings } from '../../fixture-server/protocol/json.ts';
import { ERROR } from '../../fixture-server/protocol/jsonrpc.ts';
import { META } from '../../fixture-server/protocol/revisions.ts';
import { expand } from '../cases/filler.ts';
import { type Keys, marker } from '../cases/markers.ts';
import { MEDIA } from '../cases/media.ts';
import type { Event, EventOf } from '../recording/events.ts';
import { RecordingView, type Sent } from '../recording/view.ts';
import { type Arrival, arrivalsIn } from './evidence.ts';

/** All that the judge is given of a test. The secret is null where the lab crashed and lost it. */
export interface Recording {
  nonce: string;
  secret: string | null;
  traffic: Event[];
  model?: { mode: string };
}

/** A stored recording of the fixture, with what only the judge asks of it: where its markers went. */
export class View extends RecordingView {
  readonly keys: Keys;
  readonly arrivals: Arrival[];
  /** Whether the fixture served any request statelessly. */
  readonly stateless: boolean;
  /** Whether a real provider answered the client's model requests. */
  readonly live: boolean;

  constructor({ nonce, secret, traffic, model }: Recording) {
    super(mapStrings(traffic, expand));
    this.live = model?.mode === 'live';
    this.keys = { nonce, secret: secret ?? '' };
    this.arrivals = arrivalsIn(this.events, this.turns);
    this.stateless = this.requests().some(({ response }) => response?.result?.resultType !== undefined);
  }

  get connected(): boolean {
    return this.requests().length > 0 || this.exchanges.length > 0 || this.of('oauth-request').length > 0;
  }

  /** The response that refused a request because the client did not declare the capability that it needs. */
  get capabilityRefusal(): Sent['response'] {
    return this.requests().find(({ response }) => response?.error?.code === ERROR.missingCapability)?.response;
  }

  /** Set where a person worked the client. */
  get operated(): EventOf<'client-start'>['operated'] {
    return this.of('client-start')[0]?.operated;
  }

  marker(label: string): string {
    return marker(this.keys, label);
  }

  /** The first message in which the server sent a marker, and the form that it had there: bare, or as media. */
  served(label: string): (EventOf<'message'> & { form: string }) | undefined {
    const bare = this.marker(label);
    for (const form of [bare, ...Object.values(MEDIA).map((medium) => medium(bare))]) {
      const event = this.of('message').find(({ from, text }) => from === 'server' && text.includes(form));
      if (event) return { ...event, form };
    }
    return undefined;
  }

  /** Where a marker arrived, after the server had sent it. */
  arrivalsOf(label: string): Arrival[] {
    const sent = this.served(label);
    return sent ? this.arrivals.filter(({ seq, text }) => seq > sent.seq && text.includes(sent.form)) : [];
  }
}

/** The version that a request names: the offer in `initialize`, or the one in `_meta`. */
export function versionNamed({ method, params }: Sent): string | undefined {
  return asString(method === 'initialize' ? params.protocolVersion : dig(params, '_meta', META.version));
}
