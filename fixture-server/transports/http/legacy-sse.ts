import { randomUUID } from 'node:crypto';
import type { Fixture } from '../../core/fixture.ts';
import { Session } from '../../core/session.ts';
import type { JsonObject } from '../../protocol/json.ts';
import type { Payload } from '../../protocol/jsonrpc.ts';
import type { HttpExchange } from './exchange.ts';

/** The HTTP+SSE transport of 2024-11-05: one GET stream carries all that the server says. */
export class LegacySse {
  readonly #sessions = new Map<string, { session: Session; stream: HttpExchange }>();

  constructor(
    private readonly fixture: Fixture,
    private readonly postPath: string,
  ) {}

  open(stream: HttpExchange): void {
    const id = randomUUID();
    const session = new Session(this.fixture, (message) => stream.writeMessage(message));
    this.#sessions.set(id, { session, stream });
    stream.closed.addEventListener('abort', () => {
      this.#sessions.delete(id);
      session.close();
    });
    stream.openStream();
    stream.writeFields([
      ['event', 'endpoint'],
      ['data', `${this.postPath}?sessionId=${id}`],
    ]);
  }

  async post(exchange: HttpExchange, payload: Payload): Promise<void> {
    const found = this.#sessions.get(exchange.url.searchParams.get('sessionId') ?? '');
    if (!found) return exchange.refuse(404, 'Session not found');
    exchange.respond(202);
    const send = (message: JsonObject | JsonObject[]): void => found.stream.writeMessage(message);
    const answer = await found.session.receive(payload, { send });
    if (answer) send(answer);
  }
}
