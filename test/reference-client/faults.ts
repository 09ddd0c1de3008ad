/** The faults that are switched on: the client's arguments, such as `never-call` or `strip:$defs`. */
const chosen = new Set(process.argv.slice(2));

export function fault(name: string): boolean {
  return chosen.has(name);
}

/** Switches, not faults: `--model` goes through the stand-in model, `--handshake` keeps to the older generation. */
export const USES_MODEL = chosen.has('--model');
export const HANDSHAKE_ONLY = chosen.has('--handshake');

/** The revision that the handshake offers: `--offer=2025-06-18` makes this a client of that revision. */
export const OFFER = [...chosen].find((each) => each.startsWith('--offer='))?.split('=')[1] ?? '2025-11-25';

/** What the faults that damage text do to it. */
export function carried(text: string): string {
  if (fault('cut-text')) return text.slice(0, 2048);
  if (text.length > 25_000) {
    if (fault('preview-large')) return `Saved to a file. It starts: ${text.slice(0, 389)}…`;
    if (fault('refuse-large')) return 'Error: the result is too large.';
    if (fault('drop-middle')) return `${text.slice(0, 12_500)}…${text.slice(-12_500)}`;
  }
  return fault('ascii-only') ? text.replace(/[^\0-\x7f]/g, '?') : text;
}
