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

/** Where a text agrees with a source: from each marker outwards. `shift` turns a place in one into a place in the other. */
export function agreements(
  text: string,
  sourceOf: (marker: string) => { text: string; at: number } | undefined,
): { from: number; to: number; shift: number }[] {
  const spans: { from: number; to: number; shift: number }[] = [];
  for (const { 0: found, index } of text.matchAll(MARKER_PATTERN)) {
    const covered = spans.at(-1)?.to ?? 0;
    const source = index < covered ? undefined : sourceOf(found);
    if (!source) continue;
    const shift = source.at - index;
    let [from, to] = [index, index];
    while (from > covered && text[from - 1] === source.text[from - 1 + shift]) from--;
    while (to < text.length && text[to] === source.text[to + shift]) to++;
    spans.push({ from, to, shift });
  }
  return spans;
}
