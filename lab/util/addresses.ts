import { UsageError } from './errors.ts';

/** The address, if it is one of http or https. */
export function webUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** The same, for an address that the user gave. It is repeated in the refusal, so it must hold no secret. */
export function givenWebUrl(text: string, what: string): URL {
  const url = webUrl(text);
  if (!url) throw new UsageError(`"${text}" is not an http or https address for ${what}.`);
  return url;
}
