// Finds the secrets in what a user gives the lab: a command line, a variable or an address.
import { unescape as percentDecoded } from 'node:querystring';

/** In a test, a shorter value is taken for no secret: it is part of too much else that the judge reads. */
export const SHORTEST_SECRET = 8;

/** A secret is kept out of results. Any other variable is a setting, and sets one client apart from another. */
export function holdsSecret(variable: string): boolean {
  return /key|token|secret|pass|auth|credential|cookie/i.test(variable);
}

export function mixesLettersAndDigits(text: string): boolean {
  return /\d/.test(text) && /[a-z]/i.test(text);
}

function looksLikeKey(text: string): boolean {
  return text.length >= 12 && mixesLettersAndDigits(text);
}

/** As in `postgres://user:PASSWORD@host`. */
const IN_ADDRESS = /:\/\/[^\s/:@]*:([^\s/]+)@/g;
/** As in `Bearer TOKEN`. */
const AFTER_BEARER = /\bBearer\s+([^\s"']+)/g;
/** As in `name=VALUE` and `--name VALUE`, with or without quotes. */
const ARGUMENT = /(?:(?<![\w-])([\w-]+)=|(?<!\S)(--?[\w-]+)\s+(?!-))(?:"([^"]*)"|'([^']*)'|([^\s&]+))/g;
/** As in the header `Name: VALUE`, and in the JSON `"name": "VALUE"`. */
const FIELD = /(?<![\w-])([\w-]+)\\?"?:\s*\\?"?(?:(?:Bearer|Basic|Token) )?([^\s"'\\/][^\s"'\\]*)/g;

/** The passwords of addresses, and the values that follow a name such as `--api-key` or `token=`. */
export function credentialsGivenIn(text: string, namesSecret: (name: string) => boolean = holdsSecret): string[] {
  const found: string[] = [];
  for (const [, value = ''] of [...text.matchAll(IN_ADDRESS), ...text.matchAll(AFTER_BEARER)]) found.push(value);
  for (const [, name, flag = '', ...values] of text.matchAll(ARGUMENT))
    if (namesSecret(name ?? flag)) found.push(...values.filter(Boolean));
  for (const [, name = '', value = ''] of text.matchAll(FIELD)) if (namesSecret(name)) found.push(value);
  return found.flatMap((value) => [value, percentDecoded(value)]);
}

/** Some services put the key in the address, under any name or none. */
export function opaquePartsOf(text: string): string[] {
  const addresses = [...text.matchAll(/https?:\/\/[^/\s"']+([^\s"']*)/g)].map(([, rest = '']) => rest);
  const parts = addresses.flatMap((rest) => rest.split(/[/?&#]/).map((part) => part.replace(/^[\w-]+=(?=[^=])/, '')));
  return parts.filter(looksLikeKey).flatMap((part) => [part, percentDecoded(part)]);
}

/** The path of a key file is no key, and nor is the name of a way to sign in, or a limit on a model's tokens. */
export function namesCredential(name: string): boolean {
  return holdsSecret(name) && !/file|path|dir|ur[il]|mode|type|method|author$|max.?tokens/i.test(name);
}

/** These may follow a flag such as `--auth` or `--bypass`, and the judge has to find them in the recording. */
const PROTOCOL_WORDS = new Set(
  `authorization authorization_code client_credentials refresh_token client_secret client_secret_basic
  client_secret_post private_key_jwt localhost initialize capabilities notifications arguments resources sampling
  elicitation completion tools/list tools/call`.split(/\s+/),
);

/** One word with a long run of letters and digits in it. A model's name or a version has only short runs. */
function isOpaque(value: string): boolean {
  return /^\w[\w+/=.-]*$/.test(value) && value.split(/[^a-z0-9]/i).some(looksLikeKey);
}

/** The secrets that a user's own client is started with. Its other settings stay readable in the recording. */
export function secretsOfCommand(line: string, env: Record<string, string>): string[] {
  const variables = Object.entries(env).filter(([name, value]) => holdsSecret(name) || isOpaque(value));
  const embedded = [line, ...Object.values(env)].flatMap((text) => [
    ...credentialsGivenIn(text, namesCredential),
    ...opaquePartsOf(text),
  ]);
  return [...variables.map(([, value]) => value), ...embedded].filter((value) => !PROTOCOL_WORDS.has(value));
}
