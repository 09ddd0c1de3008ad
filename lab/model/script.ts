import { GRACE_MS } from '../../fixture-server/context/waiting.ts';
import type { Fixture } from '../../fixture-server/core/fixture.ts';
import { markersIn } from '../cases/markers.ts';
import { callJson } from '../cases/placeholders.ts';
import type { Ask } from '../cases/schema.ts';
import { clip } from '../util/text.ts';
import { type ModelContext, type ReplyPolicy, SERVER_NAME, type SortedRequest } from './context.ts';
import type { Reply } from './dialect.ts';
import { reach, searchCall } from './indirect.ts';
import { isNamed } from './named.ts';
import type { Observer } from './observer.ts';
import { idleCall, keysOf, listResources, type OwnCall, readResource } from './own-tools.ts';

const ANSWER_CHARACTERS = 200;

/** A client that keeps no history would otherwise be given the first call for ever. */
const MAX_CONVERSATIONS = 3;

/** The call by which a model would carry out an ask, if the client has offered it a way. */
export function callFor(ask: Ask, seen: SortedRequest): OwnCall | undefined {
  const call = directCall(ask, seen);
  return call && reach(call, call.input, seen.own, SERVER_NAME);
}

function directCall(ask: Ask, { offered, own }: SortedRequest): OwnCall | undefined {
  if ('read' in ask) return readResource(own, SERVER_NAME, ask.read);
  if ('list' in ask && (ask.list === 'resources' || ask.list === 'templates'))
    return listResources(own, SERVER_NAME, ask.list === 'templates');
  if (!('call' in ask)) return undefined;
  const tool = offered.find(({ fixtureName }) => fixtureName === ask.call);
  return tool && { name: tool.name, through: tool.through, input: ask.with ?? {} };
}

/** The request that a client may still be about to make when the model finds no way to carry out an ask. */
function awaitedFor(ask: Ask): string | undefined {
  if ('call' in ask) return 'tools/list';
  return 'read' in ask ? 'resources/list' : undefined;
}

/** Where a conversation stands once the model has made a call. */
interface Place {
  /** The first ask that is not done. */
  next: number;
  /** Whether the model has had its extra turn for that ask. */
  waited: boolean;
  call?: OwnCall;
}

/**
 * The stand-in model's mind: it does what the case asks, with only what the client has offered it. Its place in the
 * script is that of its own last call in the request, so a retry or a side request moves nothing.
 */
export class Script implements ReplyPolicy {
  readonly #places = new Map<string, Place>();
  readonly #held = new Set<string>();
  readonly #searches = new Set<string>();
  /** The fixture's tools that the model has had a way to call, in any request. */
  readonly #offered = new Set<string>();
  #conversations = 0;
  #last: { request: string; reply: Promise<Reply> } | undefined;

  constructor(
    private readonly context: ModelContext & { fixture: Fixture },
    private readonly observer: Observer,
  ) {}

  async reply(seen: SortedRequest): Promise<Reply> {
    if (seen.side) return { text: 'Lab test', calls: [] };
    for (const { fixtureName } of seen.offered) this.#offered.add(fixtureName);
    const { tools, parts, calls } = seen.conversation;
    const request = JSON.stringify([tools.map(({ name }) => name), parts, calls]);
    if (request !== this.#last?.request) this.#last = { request, reply: this.#advance(seen) };
    return this.#last.reply;
  }

  async #advance(seen: SortedRequest): Promise<Reply> {
    const { asks, fixture } = this.context;
    const { calls, parts } = seen.conversation;
    const ids = [...calls.map(({ id }) => id), ...parts.map(({ resultOf }) => resultOf)];
    const place = [...this.#places].findLast(([id]) => ids.includes(id))?.[1];
    if (!place && this.#conversations >= MAX_CONVERSATIONS) return finalAnswer(seen);
    // The wire shows when a client has listed again, but not when it has taken the new list in.
    if (fixture.hasChanged) await this.#hold('change', () => false);

    const page = place?.call && nextPage(place.call, seen);
    if (page) return this.#calling([page], place, seen, place);

    for (const [index, ask] of asks.entries()) {
      if (index < (place?.next ?? 0)) continue;
      if (callFor(ask, seen)) {
        let next = index + 1;
        while (isTogether(asks[next])) next++;
        const turn = asks.slice(index, next).flatMap((each) => callFor(each, seen) ?? []);
        return this.#calling(turn, { next, waited: false }, seen, place);
      }
      const waited = place?.waited === true && place.next === index;
      const search = this.#newSearch(seen, index, waited);
      if (search) return this.#calling([search], { next: index, waited }, seen, place);
      const awaited = awaitedFor(ask);
      if (awaited === undefined || waited) continue;
      await this.#hold(awaited, () => fixture.answered.has(awaited));
      // The fixture's tools can be called twice, so the last call is the safest way to another turn.
      const again = seen.conversation.tools.some(({ name }) => name === place?.call?.name) ? place?.call : undefined;
      const idle = again ?? idleCall(seen.own, this.context.idle);
      if (idle) return this.#calling([idle], { next: index, waited: true }, seen, place);
    }
    this.#checkForToolsByName(seen);
    const { finish } = this.context;
    if (!finish || !seen.own.some(({ name }) => name === finish.tool)) return finalAnswer(seen);
    return this.#calling(
      [{ name: finish.tool, input: finish.with }],
      { next: asks.length, waited: false },
      seen,
      place,
    );
  }

  /** Only once the model gives up, since a client may name a tool in one turn and declare it in the next. */
  #checkForToolsByName(seen: SortedRequest): void {
    const missed = this.#wanted().find((name) => !this.#offered.has(name) && isNamed(name, seen));
    if (missed === undefined) return;
    const detail = `The tool "${missed}" is given to the model by name alone, in a form that the lab cannot call.`;
    this.observer.fault('model-unreadable', detail);
  }

  #wanted(): string[] {
    return this.context.asks.flatMap((ask) => ('call' in ask ? ask.call : []));
  }

  /** A search that the model has not made yet, or not since it last waited for the client. */
  #newSearch({ conversation, offered, own }: SortedRequest, index: number, waited: boolean): OwnCall | undefined {
    const search = searchCall(conversation, [...offered, ...own], SERVER_NAME, this.#wanted());
    const key = JSON.stringify([search, waited && index]);
    if (this.#searches.has(key)) return undefined;
    this.#searches.add(key);
    return search;
  }

  /** Once for each thing awaited. Time for which the fixture itself stalls the client does not count. */
  async #hold(awaited: string, arrived: () => boolean): Promise<void> {
    if (this.#held.has(awaited)) return;
    const { fixture } = this.context;
    let patience = GRACE_MS;
    while (patience > 0 && !(await fixture.progress.until(arrived, patience)) && !fixture.progress.ended) {
      patience = fixture.stallsUntil + GRACE_MS - performance.now();
    }
    this.#held.add(awaited);
  }

  #calling(turn: OwnCall[], after: Place, { parts }: SortedRequest, before: Place | undefined): Reply {
    if (!before) this.#conversations++;
    const previous = markersIn(parts.flatMap(({ resultOf, text }) => (resultOf && text) || []).join(' ')).at(-1) ?? '';
    const calls = turn.map((call) => {
      const id = `call_${this.#places.size + 1}`;
      this.#places.set(id, { ...after, call });
      return { id, name: call.name, arguments: callJson(call.input, previous) };
    });
    return { text: '', calls };
  }
}

/** A client may hand a list's cursor to its model, which then has to ask for the next page itself. */
function nextPage(last: OwnCall, { own, parts }: SortedRequest): OwnCall | undefined {
  const tool = own.find(({ name }) => name === last.name);
  const cursor = /"nextCursor":\s*"([^"]*)"/.exec(parts.findLast(({ resultOf }) => resultOf)?.text ?? '')?.[1];
  const follows = tool && keysOf(tool).includes('cursor') && cursor !== undefined && cursor !== last.input.cursor;
  return follows ? { ...last, input: { ...last.input, cursor } } : undefined;
}

function isTogether(ask: Ask | undefined): boolean {
  return ask !== undefined && 'call' in ask && ask.together === true;
}

/** The model knows no marker. It can only repeat what it was given. */
function finalAnswer({ parts }: SortedRequest): Reply {
  const given = parts.flatMap(({ role, text }) =>
    text && role !== 'assistant' ? [clip(text, ANSWER_CHARACTERS)] : [],
  );
  return { text: given.join('\n') || 'Nothing came back.', calls: [] };
}
