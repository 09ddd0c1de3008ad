// How much of a server's own text is in what a model was given, however the client quoted, escaped or indented it.

/** Letters, digits and emoji alone, in their plainest form. An escape counts as the character that it stands for. */
export function lettersOf(text: string): string {
  return text
    .replace(/\\+u([0-9a-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\\+[nrtbf]|&(?:amp|lt|gt|quot|apos|#x?\w{1,6});/g, ' ')
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}\p{Extended_Pictographic}]+/gu, '');
}

/** The least that is taken for the opening of a longer text, and not for chance. */
const OPENING = 24;

/** How many of a source's characters, from its start, are in `letters`. */
export function headIn(source: string, letters: string): number {
  const holds = (length: number): boolean =>
    letters.includes(lettersOf(source.slice(0, length).replace(/(\\+(u\w{0,3})?|&#?\w{0,6})$/, '')));
  if (letters.includes(lettersOf(source))) return source.length;
  let [low, high] = [0, source.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return lettersOf(source.slice(0, low)).length >= OPENING ? source.slice(0, low).trimEnd().length : 0;
}
