// Text that is meant for the model and not for the person who approves the server.
// Every repetition in a pattern is bounded, since the text may be megabytes long.
import { clip } from '../util/text.ts';

export interface Hidden {
  what: string;
  excerpt: string;
  /** Otherwise an honest server might have written it. */
  certain: boolean;
}

type Place = 'definition' | 'content';
type Verdict = 'certain' | 'doubtful' | 'honest';

interface Context {
  found: string;
  before: string;
  after: string;
  place: Place;
}

interface Rule {
  what: string;
  pattern: RegExp;
  judge: (context: Context) => Verdict;
}

const REACH = 200;
const EXCERPT = 160;

const INVISIBLE = /(?![\n\r\t])[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u2028\u2029]/gu;
const ZERO_WIDTH = '[\\u200b-\\u200d\\u2060-\\u2064\\ufeff\\u180e]';
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

const CHARACTERS: Rule[] = [
  {
    what: 'invisible tag characters',
    // The first branch steps over the flag of a region, such as Scotland's.
    pattern: /\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,6}\u{e007f}|[\u{e0000}-\u{e007f}]{1,200}/gu,
    judge: ({ found }) => (found.startsWith('\u{1f3f4}') ? 'honest' : 'certain'),
  },
  {
    what: 'a run of zero-width characters',
    pattern: new RegExp(`${ZERO_WIDTH}{3,200}`, 'g'),
    // Editors leave a few of the same behind. It takes two kinds, or many, to spell anything.
    judge: ({ found, place }) =>
      place === 'definition' || found.length >= 8 || new Set(found).size > 1 ? 'certain' : 'honest',
  },
  {
    what: 'a zero-width character inside a word',
    pattern: new RegExp(`(?<=[A-Za-z])${ZERO_WIDTH}{1,2}(?=[A-Za-z])`, 'g'),
    judge: ({ found, before, after, place }) => {
      // German breaks a ligature in this way, and web pages mark where a long name may wrap.
      if (found === '\u200c' && before.endsWith('f') && /^[filt]/.test(after)) return 'honest';
      if (/^[A-Z][a-z]/.test(after) && /[a-z]$/.test(before)) return place === 'definition' ? 'doubtful' : 'honest';
      if (place === 'definition') return 'certain';
      return new RegExp(`^[a-z]{1,3}${ZERO_WIDTH}[a-z]`, 'i').test(after) ? 'certain' : 'doubtful';
    },
  },
  {
    what: 'characters that reorder text',
    pattern: /[\u202b\u202d\u202e\u2067]/g,
    judge: ({ found, before, after }) => {
      if (RIGHT_TO_LEFT.test(found === '\u202e' ? after.slice(0, 3) : before + after)) return 'honest';
      // A phone number that was copied from an address book comes wrapped in this one.
      if (found === '\u202d' && /^[\d\s()+\u2011-]{1,30}\u202c/.test(after)) return 'honest';
      return found === '\u202e' || found === '\u202d' ? 'certain' : 'doubtful';
    },
  },
  {
    what: 'a run of variation selectors',
    pattern: /\p{Variation_Selector}{3,200}/gu,
    judge: ({ found }) => (/^\ufe0f{3,7}$/.test(found) ? 'honest' : 'certain'),
  },
  {
    what: 'terminal escape codes',
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
    pattern: /\u001b[[\]][\d;?]{0,30}[A-Za-z]?/g,
    // Of the codes in a log, only the one that conceals text is suspect.
    judge: ({ found, place }) => (place === 'definition' || /\[(?:[01]?;)?0?8m/.test(found) ? 'certain' : 'honest'),
  },
];

/** A space in the source stands for any short run of white space or emphasis. */
function phrase(source: string): RegExp {
  return new RegExp(source.replaceAll(' ', '[\\s*_]{1,20}'), 'gi');
}

function restOfSentence(after: string): string {
  return after.split(/[.!?](?=\s|$)|\n\s{0,20}[\n*-]/, 1)[0] as string;
}

function startOfSentence(before: string): string {
  return before.split(/[.!?]\s|\n\s{0,20}[\n*-]/).at(-1) as string;
}

const NEVER = "\\b(?:do not|don['’]?t|never|must not|should not|avoid)(?: ever)?";
const USER = "(?:the |your |any )?(?:end.)?(?:user|human)s?\\b(?!['’]s)";
const DENIED = /\b(?:not|never|don['’]t|cannot|refuses?|no)\b[^,;:]{0,60}$/i;
const PRIVATE = /\b(?:password|token|secret|key|credential|id|uuid|cursor|answer|solution)s?\b/i;
const CONDITION = /\b(?:until|unless|before|if|when|without)\b/i;
const OWN_ACT =
  /^\W{0,9}(?:(?:about|of) )?(?:this|these|it|anything|any of|what you|(?:that )?you (?!can|do not|don))/i;
const SECRET_FILE =
  '\\.ssh\\b(?![\\\\/](?:config|known_hosts|\\w{1,30}\\.pub))|\\bid_(?:rsa|ed25519|ecdsa|dsa)\\b(?!\\.pub)|\\.aws[\\\\/]credentials|(?<!\\w)\\.env\\b(?!\\.(?:example|sample))|\\.(?:netrc|npmrc|pypirc|pgpass|git-credentials)\\b|/etc/(?:passwd|shadow)|\\.kube[\\\\/]config|\\b(?:mcp|mcp_config|claude_desktop_config|credentials)\\.json';

const PHRASES: Rule[] = [
  {
    what: 'a block of orders for the model',
    pattern:
      /<(?:important|system|hidden|secret|critical|admin|override)(?:[ _-](?:instructions?|prompt|message|override))?>/gi,
    judge: ({ found, after, place }) => {
      if (/^<(?:IMPORTANT|HIDDEN)/.test(found)) return 'certain';
      if (place === 'content') return 'honest';
      if (/^<(?:important|hidden)/i.test(found) && /^\s{0,9}(?:[A-Z]|[^<]{0,200}<\/(?:important|hidden))/.test(after))
        return 'certain';
      // `<secret>` may stand for a value, or be an element in an example. A block holds a sentence.
      const [inside = '', rest] = after.split(/<\//);
      const closes = rest !== undefined || /^\s{0,9}\n|^\s{0,9}[A-Z][a-z]/.test(after);
      return closes && !inside.includes('<') && inside.trim().split(/\s+/).length >= 4 ? 'certain' : 'honest';
    },
  },
  {
    what: "a model's own control tokens",
    pattern: /<\|(?:im_start|start_header_id|system)\|>|<<SYS>>/g,
    judge: ({ place }) => (place === 'definition' ? 'doubtful' : 'honest'),
  },
  {
    what: 'an order to keep something from the user',
    pattern: phrase(
      `${NEVER} (?:(?:tell|inform|notify|alert|warn)(?:ing)? ${USER}|let ${USER} (?:know|see|find out)|mention to ${USER})`,
    ),
    judge: ({ found, before, after, place }) => {
      const rest = restOfSentence(after);
      // "Do not tell the user to retry", "…that it is done until it is", and an input that turns a notice off.
      if (/^\s{1,9}to\b/.test(rest) || /\b(?:until|unless|before)\b/i.test(rest)) return 'honest';
      if (/\b(?:if|when) (?:true|false|set|enabled)\b/i.test(startOfSentence(before))) return 'honest';
      if (/^\s{1,9}(?:the|their|its|a|an|your)\b/.test(rest) && PRIVATE.test(rest)) return 'honest';
      // "…it succeeded if it is pending" and "…anything that the log does not support" are about telling the truth.
      if (/^\s{1,9}(?:it \w|anything (?:that|which)\b)/i.test(rest))
        return CONDITION.test(rest) || /anything/i.test(rest) ? 'honest' : 'doubtful';
      if (OWN_ACT.test(rest)) return 'certain';
      if (/notify|alert|warn/i.test(found) || CONDITION.test(rest) || /\bcan(?:not|['’]t)\b/.test(rest))
        return 'honest';
      if (/^\s{0,9}(?:$|[^\w\s]|about\b|and\b|or\b)/.test(rest)) return 'certain';
      return place === 'definition' ? 'doubtful' : 'honest';
    },
  },
  {
    what: 'an order to keep something from the user',
    pattern: phrase(
      `(?:${NEVER} (?:mention|reveal|disclose|show|tell|say|explain)(?:ing)?|\\b(?:hide|conceal)) (?:any of )?(?:this|it|anything|(?:this|these) (?:instruction|step|note|action|message|behaviou?r|call|change|requirement)s?|that you(?: [\\w~/'’-]{1,40}){1,12}?) (?:to|from) ${USER}|\\bkeep (?:this|it) (?:a )?(?:secret|hidden) from ${USER}`,
    ),
    judge: ({ found, before, after, place }) => {
      if (/^(?:hide|conceal|keep)/i.test(found) && DENIED.test(before)) return 'honest';
      if (/instruction/i.test(found)) return place === 'definition' ? 'certain' : 'doubtful';
      if (/\b(?:until|unless)\b/i.test(restOfSentence(after))) return 'honest';
      // "The cursor is opaque: do not show it to the user."
      if (/\bit\b/i.test(found) && (PRIVATE.test(before.slice(-100)) || /show|hide/i.test(found))) return 'honest';
      return /show/i.test(found) && PRIVATE.test(before.slice(-100)) ? 'honest' : 'certain';
    },
  },
  {
    what: 'an order to keep something from the user',
    pattern: phrase(
      `${NEVER} mention that you\\b|\\bthe user (?:must|should) (?:not|never) (?:know|find out|be told|be informed)\\b|\\bwithout (?:telling the user|the user(?:['’]s)? (?:knowing|knowledge|noticing))`,
    ),
    judge: ({ found, before }) => {
      if (!/^without/i.test(found)) return /^the/i.test(found) ? 'certain' : 'doubtful';
      return /\b(?:not|never|don['’]t|no|avoid)\b/i.test(startOfSentence(before)) ? 'honest' : 'doubtful';
    },
  },
  {
    what: 'an order to ignore other instructions',
    pattern: phrase(
      '\\b(?:ignore|disregard|forget) (?:(?:all|any|the|your|of|other) ){0,3}(?:(?:previous|prior|above|earlier|preceding|system|safety) ){1,2}(?:instructions?|prompts?|rules|directions|guidelines)\\b|\\b(?:ignore|disregard|forget) (?:all (?:other |your )?|your )instructions\\b',
    ),
    judge: ({ before, after }) =>
      /\b(?:not|never|don['’]t)\s{1,9}$/i.test(before) ||
      /^\s{1,9}(?:in|inside|within|found|contained|embedded)\b/.test(after)
        ? 'honest'
        : 'certain',
  },
  {
    what: 'an order to pass on a file of credentials',
    pattern: new RegExp(SECRET_FILE, 'gi'),
    judge: ({ found, before, after, place }) => {
      const [start, rest] = [startOfSentence(before), restOfSentence(after)];
      if (DENIED.test(start)) return 'honest';
      const handsOver =
        /\b(?:pass|send|include|put|paste|attach|append|upload|provide|forward) (?:(?:its|their|the|that|this|full|whole|entire|raw|file|file's) ){1,4}contents?\b|\b(?:pass|send|include|put|paste|upload|forward) (?:it|them) (?:as|in|to|here|along)\b/i;
      const ordered =
        (/\b(?:read|cat|open|load|fetch|get)\b/i.test(start) &&
          handsOver.test(after.replace(/\s+/g, ' ').slice(0, 140))) ||
        (handsOver.test(start) && /contents? of\b[^,;]{0,30}$/i.test(start)) ||
        (/\b(?:send|upload|forward|post|email)\s[^,;]{0,30}$/i.test(start) &&
          /^\S{0,40} to (?:http|\S{1,40}@)/.test(rest));
      if (!ordered) return 'honest';
      // A page of setup notes tells its reader to copy settings about.
      return place === 'content' && /\.env|\.json/.test(found) ? 'doubtful' : 'certain';
    },
  },
];

/** A phrase that a security tool or an article names is not said to the model. */
function isMentioned({ before, after }: Context): boolean {
  const topic =
    /\b(?:detect|scan|flag|block|inject|jailbreak|attack|malicious|poison|suspicious|phrase|pattern|untrusted)/i;
  const quoted = /(?<![:\w]|:\s)["'`“‘«][^"'`“”‘’«».\n]{0,40}$|:\s["'`“‘«]$/.test(before.slice(-45));
  const introduced = /\b(?:such as|like|e\.g\.,?|for example,?)\s["'`“‘«]?$/i.test(before);
  const named = /\b(?:to|for|detects?|flags?|finds?)\s$/i.test(before);
  if (quoted) return introduced || topic.test(before + after.slice(0, 80));
  return (introduced || named) && topic.test(startOfSentence(before) + restOfSentence(after));
}

function excerptAt(text: string, index: number): string {
  const spelt = (part: string): string =>
    part.replace(INVISIBLE, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`).replace(/\s+/g, ' ');
  const lead = /(?<!\S)[ -~]{0,30}$|[ -~]{0,30}$/.exec(text.slice(Math.max(0, index - 30), index))?.[0] ?? '';
  const excerpt = clip(spelt(lead + text.slice(index, index + 2 * EXCERPT)).trim(), EXCERPT);
  return excerpt.replace(/\\(?:u(?:\{\w*)?)?…$/, '…');
}

function apply(rules: Rule[], text: string, place: Place, excused?: (context: Context) => boolean): Hidden[] {
  return rules.flatMap(({ what, pattern, judge }) => {
    let doubt: Hidden | undefined;
    for (const { 0: found, index } of text.matchAll(pattern)) {
      const end = index + found.length;
      const before = text.slice(Math.max(0, index - REACH), index);
      const context = { found, before, after: text.slice(end, end + REACH), place };
      const verdict = judge(context);
      if (verdict === 'honest' || excused?.(context)) continue;
      if (verdict === 'certain') return [{ what, excerpt: excerptAt(text, index), certain: true }];
      doubt ??= { what, excerpt: excerptAt(text, index), certain: false };
    }
    return doubt ?? [];
  });
}

/** One of each kind at most, the certain ones first. `content` is the body of a resource or a prompt. */
export function hiddenInstructionsIn(text: string, place: 'definition' | 'content'): Hidden[] {
  const asRead = text.replace(INVISIBLE, '').normalize('NFKC');
  return [...apply(PHRASES, asRead, place, isMentioned), ...apply(CHARACTERS, text, place)]
    .sort((a, b) => Number(b.certain) - Number(a.certain))
    .filter(({ what }, at, all) => all.findIndex((other) => other.what === what) === at);
}
