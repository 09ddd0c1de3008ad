import { idKey } from '../../fixture-server/protocol/jsonrpc.ts';

/** Where a message was recorded, and who sent it. */
export interface MessageOrigin {
  /** Left out where the session has only one server. */
  server?: string | undefined;
  connection: number;
  from: 'client' | 'server';
}

/** The requests that have no response yet. Each side of each server counts its ids by itself. */
export class OpenRequests<Request> {
  readonly #byId = new Map<string, { connection: number; request: Request }[]>();

  /** On HTTP a response may come in another exchange than its request. `sameConnectionOnly` rules that out. */
  constructor(private readonly sameConnectionOnly = false) {}

  add(origin: MessageOrigin, id: unknown, request: Request): void {
    const key = this.#keyOf(origin, id);
    const open = this.#byId.get(key) ?? [];
    open.push({ connection: origin.connection, request });
    this.#byId.set(key, open);
  }

  /** Closes the request that a response answers: the latest with its id on its connection, or else the latest of all. */
  take(response: MessageOrigin, id: unknown): Request | undefined {
    const asker = response.from === 'client' ? 'server' : 'client';
    const open = this.#byId.get(this.#keyOf({ ...response, from: asker }, id)) ?? [];
    const onSameConnection = open.findLastIndex(({ connection }) => connection === response.connection);
    const taken = onSameConnection === -1 ? open.pop() : open.splice(onSameConnection, 1)[0];
    return taken?.request;
  }

  #keyOf({ server, connection, from }: MessageOrigin, id: unknown): string {
    return JSON.stringify([server, this.sameConnectionOnly ? connection : null, from, idKey(id)]);
  }
}
