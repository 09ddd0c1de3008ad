// Which of the things that a user gave a server must stay out of every report.

import { holdsSecret, redactor } from '../recording/redact.ts';
import { unique } from '../util/collections.ts';
import type { NamedTarget } from './target.ts';

/** A shorter value is part of too much else. A name that says that it is secret lowers the bar. */
const SHORTEST = { named: 4, other: 8 };

const NO_SECRET = /^(true|false|none|null|bearer|basic)$/i;

/** A password such as "postgres" turns up in honest errors as the word that it is. */
function looksRandom(value: string): boolean {
  return value.length >= 20 || (value.length >= SHORTEST.other && /\d/.test(value) && /[a-z]/i.test(value));
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function spellings(value: string): string[] {
  const quoted = (text: string): string => JSON.stringify(text).slice(1, -1);
  const ascii = quoted(value).replace(
    /[^ -~]|[<>&]/g,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const base64 = Buffer.from(value).toString('base64').replace(/=+$/, '');
  const url = encodeURIComponent(Buffer.from(value).toString());
  return [value, quoted(value), quoted(quoted(value)), quoted(value).replaceAll('/', '\\/'), ascii, url, base64];
}

/** The passwords of addresses, and the values that follow a name such as `--api-key` or `token=`. */
function credentialsIn(text: string): string[] {
  const passwords = [...text.matchAll(/:\/\/[^\s/:@]*:([^\s/]+)@/g)].map(([, password]) => password as string);
  const pairs = text.matchAll(/(?:(?<![\w-])([\w-]+)=|(?<!\S)(--?[\w-]+)\s+(?!-))(?:"([^"]*)"|'([^']*)'|([^\s&]+))/g);
  const named = [...pairs].flatMap(([, name, flag, ...values]) =>
    holdsSecret((name ?? flag) as string) ? values.filter(Boolean) : [],
  );
  const fields = [
    ...text.matchAll(/(?<![\w-])([\w-]+)\\?"?:\s*\\?"?(?:(?:Bearer|Basic|Token) )?([^\s"'\\/][^\s"'\\]*)/g),
  ];
  const labelled = fields.flatMap(([, name = '', value = '']) => (holdsSecret(name) ? [value] : []));
  const bearers = [...text.matchAll(/\bBearer\s+([^\s"']+)/g)].map(([, token]) => token as string);
  return [...passwords, ...named, ...labelled, ...bearers].flatMap((value) => [value, decoded(value)]);
}

/** Some services put the key in the address, under any name or none. */
function opaquePartsOf(text: string): string[] {
  const addresses = [...text.matchAll(/https?:\/\/[^/\s"']+([^\s"']*)/g)].map(([, rest = '']) => rest);
  const parts = addresses.flatMap((rest) => rest.split(/[/?&#]/).map((part) => part.replace(/^[\w-]+=(?=[^=])/, '')));
  return parts
    .filter((part) => part.length >= 12 && /\d/.test(part) && /[a-z]/i.test(part))
    .flatMap((part) => [part, decoded(part)]);
}

function partsOfHeader(value: string): string[] {
  const [, scheme, rest] = /^(\w+) +(\S+)$/.exec(value) ?? [];
  if (!rest) return [value, ...value.split(/; */).map((pair) => pair.replace(/^[^=]*=/, ''))];
  const pair = /^basic$/i.test(scheme ?? '') ? Buffer.from(rest, 'base64').toString() : '';
  return [rest, pair, pair.slice(pair.indexOf(':') + 1)];
}

export class Secrets {
  /** Those that are known to give access. A server that repeats one in an error has leaked it. */
  readonly credentials = new Set<string>();
  readonly #hidden = new Set<string>();
  #redact: ((text: string) => string) | undefined;

  /** `inherited` is the rest of the server's environment, where a proxy's address may hold a password. */
  constructor({ target, secrets }: NamedTarget, inherited: Record<string, string> = {}) {
    const given = Object.entries(target.type === 'stdio' ? target.env : target.headers);
    for (const [name, value] of given) {
      const parts = target.type === 'stdio' ? [value] : partsOfHeader(value);
      // The path of a key file is no key.
      if (holdsSecret(name) && !/file|path|dir|ur[il]|mode|type|method|author$/i.test(name)) this.add(...parts);
      else this.hide(...parts);
    }
    const words = target.type === 'stdio' ? [target.command].flat() : [target.url];
    const line = words.map((word) => (words.length > 1 && /\s/.test(word) ? `"${word}"` : word)).join(' ');
    this.add(...[line, ...given.map(([, value]) => value), ...Object.values(inherited)].flatMap(credentialsIn));
    this.hide(...secrets, ...opaquePartsOf(line));
  }

  add(...values: string[]): void {
    for (const value of values.filter((each) => each.length >= SHORTEST.named && !NO_SECRET.test(each))) {
      if (looksRandom(value)) this.credentials.add(value);
      this.#hidden.add(value);
    }
    this.#redact = undefined;
  }

  /** Keeps values out of the report without calling them credentials. */
  hide(...values: string[]): void {
    for (const value of values.filter(({ length }) => length >= SHORTEST.other)) this.#hidden.add(value);
    this.#redact = undefined;
  }

  /** Takes out only what is known to give access, for text that has to stay as it is otherwise. */
  withhold(text: string): string {
    return [...this.credentials].flatMap(spellings).reduce((rest, secret) => rest.replaceAll(secret, '<secret>'), text);
  }

  readonly redact = (text: string): string => {
    this.#redact ??= redactor({
      paths: [],
      secrets: unique([...this.#hidden].flatMap(spellings)).sort((a, b) => b.length - a.length),
    });
    return this.#redact(text);
  };
}
