import type { Ask } from '../cases/schema.ts';
import { clip } from '../text.ts';
import type { Reply } from './dialect.ts';
import type { Seen } from './observer.ts';
import { idleCall, listResources, type OwnCall, readResource } from './own-tools.ts';
import { type Scene, SERVER_NAME } from './scene.ts';

/** How long the model waits for a client's background work, as a slow real model would give it. */
export const GRACE_MS = 3000;

const ANSWER_CHARACTERS = 1000;

/** The call by which a model would carry out an ask, if the client has offered it a way. */
export function callFor(ask: Ask, { offered, own }: Seen): OwnCall | undefined {
  if ('read' in ask) return readResource(own, SERVER_NAME, ask.read);
  if ('list' in ask) return ask.list === 'resources' ? listResources(own, SERVER_NAME) : undefined;
  if (!('call' in ask)) return undefined;
  const tool = offered.find(({ fixtureName }) => fixtureName === ask.call);
  return tool && { name: tool.name, input: ask.with ?? {} };
}

/** The request that a client may still be about to make when the model finds no way to carry out an ask. */
function awaitedFor(ask: Ask): string | undefined {
  if ('call' in ask) return 'tools/list';
  return 'read' in ask ? 'resources/list' : undefined;
}

/** The stand-in model's mind: it does what the case asks, with only what the client has offered it. */
export class Script {
  #next = 0;
  #waitedAt = -1;
  #callCount = 0;
  #last: { request: string; reply: Promise<Reply> } | undefined;

  constructor(private readonly scene: Scene) {}

  async reply(seen: Seen): Promise<Reply> {
    const { tools, parts, calls } = seen.conversation;
    if (tools.length === 0) {
      // It may be a side request, so the script stays where it is.
      if (!this.#last) await this.#hold(this.scene.asks.map(awaitedFor).find(Boolean));
      return finalAnswer(seen);
    }
    const request = JSON.stringify([tools.map(({ name }) => name), parts, calls]);
    if (request !== this.#last?.request) this.#last = { request, reply: this.#advance(seen) };
    return this.#last.reply;
  }

  async #advance(seen: Seen): Promise<Reply> {
    for (let ask = this.scene.asks[this.#next]; ask; ask = this.scene.asks[++this.#next]) {
      const call = callFor(ask, seen);
      if (call) {
        this.#next++;
        return this.#calling([call]);
      }
      const awaited = awaitedFor(ask);
      if (awaited === undefined || this.#waitedAt === this.#next) continue;
      this.#waitedAt = this.#next;
      await this.#hold(awaited);
      const idle = idleCall(seen.own);
      if (idle) return this.#calling([idle]);
    }
    return finalAnswer(seen);
  }

  async #hold(awaited: string | undefined): Promise<void> {
    const { fixture } = this.scene;
    if (awaited) await fixture.progress.until(() => fixture.answered.has(awaited), GRACE_MS);
  }

  #calling(calls: OwnCall[]): Reply {
    return {
      text: '',
      calls: calls.map(({ name, input }) => ({
        id: `call_${++this.#callCount}`,
        name,
        arguments: JSON.stringify(input),
      })),
    };
  }
}

/** The model knows no marker. It can only repeat what it was given. */
function finalAnswer({ parts }: Seen): Reply {
  const given = parts.flatMap(({ role, text }) =>
    text && role !== 'assistant' ? [clip(text, ANSWER_CHARACTERS)] : [],
  );
  return { text: given.join('\n') || 'Nothing came back.', calls: [] };
}
