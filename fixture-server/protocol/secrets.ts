// What the fixture issues, and the short forms in which it is recorded.
import { createHash, randomBytes } from 'node:crypto';

/** The bound on a token's header keeps the search linear in a text that repeats "eyJ". */
const ISSUED = /lab(code|refresh|secret)[0-9a-f]{32}|eyJ[\w-]{8,1024}\.eyJ[\w-]{8,}\.[\w-]{20,}/g;

export function issue(kind: 'code' | 'refresh' | 'secret'): string {
  return `lab${kind}${randomBytes(16).toString('hex')}`;
}

export function fingerprint(kind: string, value: string): string {
  return `<${kind} ${createHash('sha256').update(value).digest('hex').slice(0, 6)}>`;
}

/** Each token, code and secret as a fingerprint, which still shows which one was used. */
export function fingerprinted(text: string): string {
  return text.replace(ISSUED, (value, kind: string | undefined) => fingerprint(kind ?? 'token', value));
}

/** The id and secret in a Basic header. Both are form-encoded before they are joined. */
export function basicCredentials(header: string | undefined): [id: string, secret: string] | undefined {
  const encoded = /^Basic (\S+)$/i.exec(header ?? '')?.[1];
  const [, id, secret] = /^([^:]*):(.*)$/s.exec(Buffer.from(encoded ?? '', 'base64').toString()) ?? [];
  const decode = (text: string): string => new URLSearchParams(`v=${text.replaceAll('&', '%26')}`).get('v') ?? '';
  return id === undefined || secret === undefined ? undefined : [decode(id), decode(secret)];
}

/** An Authorization header as it may be stored. Whatever the fixture did not issue may be a real secret. */
export function recordedAuthorization(header: string): string {
  const basic = basicCredentials(header);
  const shown = fingerprinted(basic ? `Basic ${basic.join(':')}` : header);
  return /^(Basic [\w-]+:<secret \w+>|Bearer <token \w+>)$/i.test(shown) ? shown : '<secret>';
}
