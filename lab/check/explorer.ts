import { GRACE_MS } from '../../fixture-server/context/waiting.ts';
import type { JsonObject } from '../../fixture-server/protocol/json.ts';
import { type ModelContext, type ReplyPolicy, SERVER_NAME, type SortedRequest } from '../model/context.ts';
import type { Reply } from '../model/dialect.ts';
import { reach, searchCall } from '../model/indirect.ts';
import { idleCall, type OwnCall } from '../model/own-tools.ts';
import type { CallFilter } from './call-filter.ts';

/** A search by words may rank a tool too low, so this many of those that it missed are sought by name. */
const SEARCHES_BY_NAME = 12;

export interface PlannedCall {
  tool: string;
  inputs: JsonObject;
}

export interface ExplorerTask {
  filter: CallFilter;
  tools: string[];
  calls: PlannedCall[];
  finish: ModelContext['finish'];
  idle?: ModelContext['idle'];
  /** How long the server took to start and list its tools. */
  startMs: number;
}

export const CALL_PREFIX = 'call_t';

/** The id of the model's call for a planned one, by which its result is found again. */
export function callId(index: number): string {
  return `${CALL_PREFIX}${index}`;
}

/** The stand-in model in a check: it finds every tool that the client will show it, and then makes each call once. */
export class Explorer implements ReplyPolicy {
  readonly #shown = new Set<string>();
  readonly #searches = new Set<string>();
  readonly #called = new Set<number>();
  #waited = false;
  #finished = false;
  #count = 0;
  #last: { request: string; reply: Promise<Reply> } | undefined;

  constructor(private readonly task: ExplorerTask) {}

  async reply(seen: SortedRequest): Promise<Reply> {
    const { tools, parts, calls } = seen.conversation;
    if (seen.side || tools.length === 0) return { text: 'Lab check', calls: [] };
    const request = JSON.stringify([tools.map(({ name }) => name), parts.length, calls]);
    if (request !== this.#last?.request) this.#last = { request, reply: this.#advance(seen) };
    return this.#last.reply;
  }

  #calling({ name, input }: OwnCall, id = `call_s${++this.#count}`): Reply {
    return { text: '', calls: [{ id, name, arguments: JSON.stringify(input) }] };
  }

  #newSearch({ conversation, offered, own }: SortedRequest, missing: string[]): OwnCall | undefined {
    for (const wanted of [[], missing, ...missing.slice(0, SEARCHES_BY_NAME).map((name) => [name])]) {
      const search = searchCall(conversation, [...offered, ...own], SERVER_NAME, wanted);
      const key = JSON.stringify(search);
      if (!search || this.#searches.has(key) || this.#searches.size >= 2 * SEARCHES_BY_NAME) continue;
      this.#searches.add(key);
      return search;
    }
    return undefined;
  }

  async #advance(seen: SortedRequest): Promise<Reply> {
    const { filter, tools, calls, finish, startMs } = this.task;
    for (const { fixtureName } of seen.offered) this.#shown.add(fixtureName);
    const missing = tools.filter((name) => !this.#shown.has(name));
    if (missing.length > 0) {
      // An instant model would outrun a client that connects in the background.
      const late = !this.#waited && !filter.listed;
      if (late) await filter.progress.until(() => filter.listed, GRACE_MS + 2 * startMs);
      const search = this.#newSearch(seen, missing);
      if (search) return this.#calling(search);
      if (!this.#waited) {
        this.#waited = true;
        this.#searches.clear();
        await filter.progress.pause(late ? 0 : GRACE_MS / 6);
        const again = this.#newSearch(seen, missing) ?? idleCall(seen.own, this.task.idle);
        if (again) return this.#calling(again);
      }
    }
    for (const [index, { tool, inputs }] of calls.entries()) {
      const offer = this.#called.has(index) ? undefined : seen.offered.find(({ fixtureName }) => fixtureName === tool);
      if (!offer) continue;
      this.#called.add(index);
      return this.#calling(reach(offer, inputs, seen.own, SERVER_NAME), callId(index));
    }
    if (this.#finished || !finish || !seen.own.some(({ name }) => name === finish.tool))
      return { text: 'Done.', calls: [] };
    this.#finished = true;
    return this.#calling({ name: finish.tool, input: finish.with });
  }
}
