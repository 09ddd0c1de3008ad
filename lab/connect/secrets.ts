// Which of the things that a user gave a server must stay out of every report.

import { type Redact, redactor, secretsRemover } from '../recording/redact.ts';
import { credentialsGivenIn, mixesLettersAndDigits, namesCredential, opaquePartsOf } from '../recording/secrets.ts';
import type { NamedTarget } from './target.ts';

/** A shorter value is part of too much else. A name that says that it is secret lowers the bar. */
const SHORTEST = { named: 4, other: 8 };

const NO_SECRET = /^(true|false|none|null|bearer|basic)$/i;

/** A password such as "postgres" turns up in honest errors as the word that it is. */
function looksRandom(value: string): boolean {
  return value.length >= 20 || (value.length >= SHORTEST.other && mixesLettersAndDigits(value));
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
  #redact: Redact | undefined;

  /** `inherited` is the rest of the server's environment, where a proxy's address may hold a password. */
  constructor({ target, secrets }: NamedTarget, inherited: Record<string, string> = {}) {
    const given = Object.entries(target.type === 'stdio' ? target.env : target.headers);
    for (const [name, value] of given) {
      const parts = target.type === 'stdio' ? [value] : partsOfHeader(value);
      if (namesCredential(name)) this.add(...parts);
      else this.hide(...parts);
    }
    const words = target.type === 'stdio' ? [target.command].flat() : [target.url];
    const line = words.map((word) => (words.length > 1 && /\s/.test(word) ? `"${word}"` : word)).join(' ');
    const texts = [line, ...given.map(([, value]) => value), ...Object.values(inherited)];
    this.add(...texts.flatMap((text) => credentialsGivenIn(text)));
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
    return secretsRemover(this.credentials)(text);
  }

  readonly redact = (text: string): string => {
    this.#redact ??= redactor({ paths: [], secrets: [...this.#hidden] });
    return this.#redact(text);
  };
}
