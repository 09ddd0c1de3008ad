import { isObject, mapStrings } from '../../fixture-server/protocol/json.ts';
import { fingerprinted } from '../../fixture-server/protocol/secrets.ts';
import { MARKER_PATTERN } from '../cases/markers.ts';
import { unique } from '../util/collections.ts';
import { escapeRegExp } from '../util/text.ts';

/** What must not be published, each with the word that stands for it. */
export interface Private {
  paths: [path: string, standIn: string][];
  secrets: string[];
  /** Replaced only as a whole word. */
  userName?: string | undefined;
}

/** What the judge looks for in a recording, and so has to stay as it is, even where it is shaped like a secret. */
export interface PublicWords {
  test?: object;
  nonce?: string;
}

export type Redact = (text: string) => string;

const SECRET = '<secret>';

const KEY_SHAPES = /\b(?:sk-[\w-]{20,}|gh[pousr]_\w{30,}|AIza[\w-]{30,})/g;

/**
 * "://user:" and then the password, up to the "@". Neither runs past a quote or an escaped line break, and a port
 * that a query or a list follows is no password.
 */
const URL_PASSWORD =
  /(:\\{0,3}\/\\{0,3}\/[^\s/:"'`<>[\\]{0,256}:)(?!\d{1,5}[?#,;)])(?:[^\s/"'`<>\\]|\\u[0-9a-f]{4}){1,1024}@/gi;

function jsonEscaped(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** A text bare, inside JSON, inside JSON within JSON, and as the JSON writers of PHP, Python and Go escape it. */
function jsonSpellings(text: string): string[] {
  const escaped = jsonEscaped(text);
  const asCode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const byOtherWriters = [/[^ -~]/g, /[<>&]/g, /[^ -~]|[<>&]/g].map((characters) =>
    escaped.replace(characters, asCode),
  );
  return [text, escaped, jsonEscaped(escaped), escaped.replaceAll('/', '\\/'), ...byOtherWriters];
}

function secretSpellings(secret: string): string[] {
  const bytes = Buffer.from(secret);
  // The round trip through bytes mends a lone surrogate, which cannot be percent-encoded.
  return [...jsonSpellings(secret), encodeURIComponent(bytes.toString()), bytes.toString('base64').replace(/=+$/, '')];
}

/** A path also appears in a file URL, and as the name of a folder. */
function pathSpellings(path: string): string[] {
  const forward = path.replaceAll('\\', '/');
  return [...jsonSpellings(path), ...jsonSpellings(forward), encodeURI(forward), path.replace(/[^a-z0-9]/gi, '-')];
}

function longestFirst(texts: Iterable<string>): string[] {
  return unique(texts).sort((a, b) => b.length - a.length);
}

/** Takes out these secrets, in every spelling, and changes nothing else. */
export function secretsRemover(secrets: Iterable<string>): Redact {
  const spellings = longestFirst([...secrets].filter(Boolean).flatMap(secretSpellings));
  return (text) => spellings.reduce((rest, spelling) => rest.replaceAll(spelling, SECRET), text);
}

/** Applies `redact` only to the text between the markers and the public words. */
function sparing({ test = {}, nonce }: PublicWords, redact: Redact): Redact {
  const ownText = JSON.stringify(test);
  const lookalikes = [KEY_SHAPES, URL_PASSWORD].flatMap((shape) => ownText.match(shape) ?? []);
  const words = longestFirst(nonce ? [nonce, ...lookalikes] : lookalikes).map(escapeRegExp);
  const spared = new RegExp(`(${[MARKER_PATTERN.source, ...words].join('|')})`);
  // `split` puts what the group caught at the odd places.
  return (text) =>
    text
      .split(spared)
      .map((piece, index) => (index % 2 === 1 ? piece : redact(piece)))
      .join('');
}

function identityRemover({ paths, userName }: Private): Redact {
  // A path such as "/" or "C:\" says nothing about anyone, and is part of too much else.
  const telling = paths.filter(([path]) => path.length > 3);
  const standIns = new Map(telling.flatMap(([path, word]) => pathSpellings(path).map((each) => [each, word])));
  const anyPath = longestFirst(standIns.keys()).map(escapeRegExp).join('|') || '(?!)';
  const name = userName ? escapeRegExp(userName) : '(?!)';
  // The bounds keep "/tools" out of "notifications/tools/list_changed", and "/root" out of "/roots".
  const start = String.raw`(?:(?<![\p{L}\p{N}_#])|(?<=\\[nrt]))`;
  const end = String.raw`(?![\p{L}\p{N}_])`;
  const pathPattern = new RegExp(`${start}(?<!(?<!file):/)(?:${anyPath})${end}`, 'gu');
  const namePattern = new RegExp(`${start}(?<!\\\\)${name}${end}(?!\\\\*":)`, 'gu');
  return (text) => text.replace(pathPattern, (path) => standIns.get(path) as string).replace(namePattern, '<user>');
}

/** Gives a function that takes the private things out of any text. JSON text stays JSON. */
export function redactor(hidden: Private, publicWords: PublicWords = {}): Redact {
  const withoutKnownSecrets = secretsRemover(hidden.secrets);
  const withoutSecrets = sparing(publicWords, (text) =>
    withoutKnownSecrets(text).replace(KEY_SHAPES, SECRET).replace(URL_PASSWORD, `$1${SECRET}@`),
  );
  const withoutIdentity = identityRemover(hidden);
  return (text) => withoutIdentity(withoutSecrets(fingerprinted(text)));
}

/** The fields of events and reports that the lab fills with its own words. A short secret must not spoil them. */
const OWN_FIELDS = new Set(
  `kind from ending how stream outcome purpose cause dialect by foreign step method
  id client case status reached transport`.split(/\s+/),
);

/** The fields that list more of the lab's records. Under any other, such as `headers`, the names are someone else's. */
const OWN_LISTS = new Set(['tools', 'calls', 'parts']);

/** A copy of an event, or of a record in a report, with every text changed that is not the lab's own word. */
export function redactFields<Fields extends object>(record: Fields, redact: Redact): Fields {
  const changed = (key: string, value: unknown): unknown => {
    if (OWN_FIELDS.has(key) && typeof value === 'string') return value;
    if (OWN_LISTS.has(key) && Array.isArray(value) && value.every(isObject))
      return value.map((each) => redactFields(each, redact));
    return mapStrings(value, redact);
  };
  const fields = Object.entries(record).filter(([, value]) => value !== undefined);
  return Object.fromEntries(fields.map(([key, value]) => [key, changed(key, value)])) as Fields;
}
