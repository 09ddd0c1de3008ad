import { createHmac } from 'node:crypto';

/** What makes one test's values its own. Only the lab process holds the secret until the test is over. */
export interface Keys {
  nonce: string;
  secret: string;
}

/** Letters and digits only, so that no escaping or formatting can change a marker. */
export const MARKER_PATTERN = /mk[0-9a-f]{20}/g;

export function marker({ nonce, secret }: Keys, label: string): string {
  return `mk${createHmac('sha256', secret).update(`${nonce}:${label}`).digest('hex').slice(0, 20)}`;
}

export function markersIn(text: string): string[] {
  return text.match(MARKER_PATTERN) ?? [];
}
