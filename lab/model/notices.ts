// What a client itself tells its model about the fixture, picked sentence by sentence from words that are not stored.
import { type EventOf, eventsOf, type Notice, type Part } from '../recording/events.ts';
import { clip, escapeRegExp } from '../util/text.ts';
import { type ModelContext, SERVER_NAME } from './context.ts';

export const NOTICE_LIMITS = { perRequest: 8, characters: 600, sentenceCharacters: 240 };

/** The server's name as a word, or in a tool's name. In a path it is a random folder's. */
const SERVER = new RegExp(String.raw`(?<![A-Za-z0-9/\\-])${SERVER_NAME}(?![A-Za-z0-9])`);

/** The ways in which a client says that something has changed, or has not reached the model whole. */
const HAPPENING =
  /\b(no longer|(now|not|un) ?available|truncated|omitted|too (large|long|big)|exceed(s|ed)|(saved|written|persisted) (to|in|at)|(dis|re)connected|still connecting|failed to|timed out|not supported|unsupported|(was|were|been) (added|removed|dropped|cut|changed|updated|resized))\b/i;

const SENTENCE_END = /(?<=[.!?]) +(?=[A-Z])/;
const GAP = '[…]';

/** A sentence that runs on, such as a line of JSON, is cut to what surrounds the words for which it is kept. */
function around(sentence: string, at: number): string {
  const { sentenceCharacters: room } = NOTICE_LIMITS;
  const from = sentence.length > room ? Math.max(0, at - room / 2) : 0;
  const rest = sentence.slice(from).replace(/^[\udc00-\udfff]/, '');
  return clip(from > 0 ? `…${rest}` : rest, room).trim();
}

/**
 * The sentences of a paragraph that tell of the fixture. `find` gives where one does, or -1. A name in a list means
 * nothing alone, so the line that introduces the list gives its first sentence too.
 */
function tellingIn(paragraph: string, find: (sentence: string) => number): string {
  const kept: string[] = [];
  let heading: string | undefined;
  for (const line of paragraph.split('\n')) {
    const sentences = line.split(SENTENCE_END);
    const telling = sentences.flatMap((sentence) => {
      const at = find(sentence);
      return at === -1 ? [] : around(sentence, at);
    });
    if (telling.length > 0) {
      kept.push([...(heading ? [heading] : []), telling.join(' ')].join('\n'));
      heading = undefined;
    } else if (line.trimEnd().endsWith(':')) heading = around(sentences[0] ?? '', 0);
    if (telling.length === 0 && kept.length > 0 && kept.at(-1) !== GAP) kept.push(GAP);
  }
  if (kept.at(-1) === GAP) kept.pop();
  return clip(kept.join('\n'), NOTICE_LIMITS.characters);
}

/** A client may put the lab's own prompt in quotes, which makes it no notice. */
function unquoted(text: string): string {
  return text.replace(/["\\]/g, '').trim();
}

export class Notices {
  /** What has been dealt with, by the kind of request. */
  readonly #seen = new Set<string>();

  constructor(private readonly context: ModelContext) {}

  /** The notices that no earlier request of this kind had. `foreignCalls` are those that did not reach the fixture. */
  newIn(
    kind: string,
    parts: Part[],
    foreignCalls: Set<string>,
  ): Pick<EventOf<'model-request'>, 'notices' | 'noticesLeftOut'> {
    const fresh = this.#all(parts, foreignCalls).filter((notice) => {
      const key = JSON.stringify([kind, notice]);
      const isNew = !this.#seen.has(key);
      this.#seen.add(key);
      return isNew;
    });
    // The last ones are the nearest to what has just happened.
    const notices = fresh.slice(-NOTICE_LIMITS.perRequest);
    const noticesLeftOut = fresh.length - notices.length;
    return { ...(notices.length > 0 ? { notices } : {}), ...(noticesLeftOut > 0 ? { noticesLeftOut } : {}) };
  }

  /**
   * A sentence is kept if it names the server. One that only tells of a happening could be a general instruction, so
   * it has to come with or after a result of the fixture's, or name one of its tools in a user's message.
   */
  #all(parts: Part[], foreignCalls: Set<string>): Notice[] {
    const { fixture, recorder, ownText } = this.context;
    const prompt = unquoted(eventsOf(recorder.events, 'client-start').at(-1)?.prompt ?? '');
    const names = fixture.catalog.tools.map(({ name }) => escapeRegExp(name));
    const namesTool = (sentence: string): boolean =>
      names.length > 0 && new RegExp(String.raw`(?<![\w-])(${names.join('|')})(?![\w-])`).test(sentence);
    let hasResult = false;

    return parts.flatMap(({ role, text = '', resultOf }) => {
      const isResult = resultOf !== undefined && !foreignCalls.has(resultOf);
      hasResult ||= isResult;
      if (role === 'assistant') return [];
      const find = (sentence: string): number => {
        if (SERVER.test(sentence)) return prompt.includes(unquoted(sentence)) ? -1 : sentence.search(SERVER);
        const at = sentence.search(HAPPENING);
        return at !== -1 && (hasResult || (role === 'user' && namesTool(sentence))) ? at : -1;
      };
      // The rest of a result of the fixture's is stored whole, as a part.
      const unstored = isResult ? ((ownText && text.match(ownText)) ?? []) : [text];
      return unstored
        .flatMap((each) => each.split(/\n{2,}/))
        .map((paragraph) => tellingIn(paragraph, find))
        .filter((telling) => telling !== '')
        .map((telling) => ({ role, text: telling, ...(resultOf === undefined ? {} : { resultOf }) }));
    });
  }
}
