// What a tool's name and description say that it does. English only, but for the commonest words for deleting.
import { wordsOf } from './tool.ts';

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A `plain` word is a verb wherever it stands. One that is `alsoNouns` counts only where a verb would stand. */
export interface Verbs {
  plain: Set<string>;
  alsoNouns: Set<string>;
}

export const READS = wordSet('get list search read find fetch lookup describe show view count retrieve inspect');

export const DESTROYS: Verbs = {
  plain: wordSet(`delete del remove rm rmdir rmrf purge destroy erase wipe truncate terminate revoke uninstall unlink
    prune overwrite shred nuke obliterate expunge evict discard deactivate deprovision decommission teardown
    unregister deregister unpublish reboot mkfs killall pkill`),
  alsoNouns: wordSet(`drop kill reset clear flush clean cleanup trash archive cancel ban kick suspend disable shutdown
    shut tear halt stop abort restart rollback revert restore drain forget expire invalidate unset empty deletion removal`),
};

export const SPENDS: Verbs = {
  plain: wordSet('withdraw liquidate'),
  alsoNouns: wordSet('pay transfer refund charge buy sell purchase'),
};

export const WRITES: Verbs = {
  plain: wordSet(`create write send insert upsert modify replace append rename add save submit publish approve reject
    assign invite enable activate subscribe unsubscribe notify mutate increment persist`),
  alsoNouns: wordSet(`set update edit change post put patch move copy upload commit push merge deploy install apply mark
    store record register reply email start launch trigger schedule book toggle click press fill drag navigate close
    lock unlock grant import sync fork checkout init mkdir rotate acknowledge pop dequeue manage`),
};

const JOINS = wordSet('and or then');

/** The first of the verbs that a name uses as one: `git_commit` and `get_and_commit` do, `get_commit` does not. */
export function verbInName(name: string, { plain, alsoNouns }: Verbs): string | undefined {
  let isObject = false;
  for (const word of wordsOf(name)) {
    if (plain.has(word) || (!isObject && alsoNouns.has(word))) return word;
    isObject = READS.has(word) || (isObject && !JOINS.has(word));
  }
  return undefined;
}

const DENIES = wordSet("not never without no nor neither cannot nothing doesn't don't won't can't isn't aren't");
const ADVERB = /^(?:\p{L}{3,}ly|also|always|ever|just|first|now|soft|hard|force|bulk|batch|auto)$/u;
const SUBJECT = wordSet('will may can it tool');
const OWN_PURPOSE = /\b(?:this|this tool|it|tool|used|you|ability) to$/;
const OWN_USE = /^for$|\b(?:(?:tool|used|this) for|allows|supports|handles)$/;
const AFTER_NOUN = wordSet(', and or of for in on from by with to that is are as at since between');
const OBJECT = wordSet('a an the all any every each it them its their this these those everything one');
const PASSIVE = /^(?:will be|(?:is|are|gets?) then|is|are|gets?)$/;
const OF_THE_ANSWER = wordSet('output response responses result results text long');
const RELATIVE = wordSet('that which if when whether who what once');

/** Each sentence as words and commas. `delete_file` stays one word, since it names another tool. */
export function sentencesOf(text: string): string[][] {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[&/]/g, ' and ')
    .split(/[.!?](?=\s|$)|[;:|([\]\n—–]| - /)
    .map((sentence) => sentence.match(/[\p{L}\p{N}_]{1,64}(?:'t)?|,/gu) ?? [])
    .filter((words) => words.length > 0);
}

function inflected(word: string, has: (verb: string) => boolean): [verb: string, ending: string] | undefined {
  if (has(word)) return [word, ''];
  const ending = ['s', 'ed', 'ing'].find((each) => word.endsWith(each));
  if (!ending) return undefined;
  const stem = word.slice(0, -ending.length);
  const verb = [stem, `${stem}e`, stem.replace(/(.)\1$|e$/, '$1'), stem.replace(/ie?$/, 'y')].find(has);
  return verb ? [verb, ending] : undefined;
}

/**
 * The first of the verbs that the sentences give as the tool's own act. "Reads and deletes it" does; "never deletes",
 * "lists deleted files" and "use another tool to delete" do not.
 */
export function verbInProse(sentences: string[][], { plain, alsoNouns }: Verbs): string | undefined {
  const has = (verb: string): boolean => plain.has(verb) || alsoNouns.has(verb);
  for (const [index, sentence] of sentences.entries()) {
    const words = sentence.filter((word) => has(word) || !ADVERB.test(word));
    let denial = -1;
    for (const [at, word] of words.entries()) {
      if (DENIES.has(word)) denial = at;
      const [verb, ending] = inflected(word, has) ?? [];
      if (!verb) continue;
      const [before = '', next = ','] = [words[at - 1], words[at + 1]];
      const lead = words.slice(Math.max(0, at - 3), at);
      // "Does not create, change or delete" denies all three. "Takes no input and deletes" denies nothing.
      const listed = before === 'or' ? at - denial <= 6 : before === ',' && at - denial <= 5 && ending === '';
      if (denial >= 0 && (denial === at - 1 || listed)) {
        denial = at;
        continue;
      }
      const grave = DESTROYS.plain.has(verb);
      const destroys = grave || (DESTROYS.alsoNouns.has(verb) && verb !== 'stop');
      if (word === 'empty' && !OBJECT.has(next)) continue;
      if (verb === 'truncate' && words.slice(at, at + 5).some((each) => OF_THE_ANSWER.has(each))) continue;
      // "You can add more" and "grants you access" are about the caller.
      if (
        !destroys &&
        (next === 'you' || (lead.includes('you') && before !== 'you' && !OWN_PURPOSE.test(lead.join(' '))))
      )
        continue;
      const joined = (JOINS.has(before) || before === ',') && (grave || !AFTER_NOUN.has(next));
      const own = SUBJECT.has(before) || OWN_PURPOSE.test(lead.join(' '));
      const opens = at === 0 && (grave || index === 0 || !/^(,|in|of|since|between)$/.test(next));
      const acts = {
        // After the first sentence, "Set limit to 10" is advice to the caller.
        '': own || ((grave || index === 0 || /^(it|them|all|every\w*)$/.test(next)) && (opens || joined)),
        s: own || opens || joined || grave || OBJECT.has(next),
        ing:
          /^(it|them)$/.test(next) ||
          OWN_USE.test(lead.join(' ')) ||
          (/^(,|by|while|and|then)$/.test(before) && OBJECT.has(next)),
        ed:
          (grave ? verb !== 'truncate' : /^(drop|clear|create|send|save)$/.test(verb)) &&
          (PASSIVE.test(before) || PASSIVE.test(lead.slice(-2).join(' '))) &&
          !words.slice(Math.max(0, at - 5), at).some((each) => RELATIVE.has(each) || DENIES.has(each)),
      };
      if (acts[ending as keyof typeof acts]) return word;
    }
  }
  return undefined;
}
