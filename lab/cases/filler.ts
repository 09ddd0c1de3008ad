/** What long values are padded with. Words, because some clients treat one endless token differently. */
export const FILLER = 'fill text ';

const RUN = new RegExp(`⟦|(?:${FILLER}){4,4096}`, 'g');

/** Writes each run of filler as `⟦count⟧`. A bracket that was there already becomes `⟦0⟧`, so nothing is lost. */
export function compact(text: string): string {
  return text.replace(RUN, (run) => `⟦${Math.floor(run.length / FILLER.length)}⟧`);
}

export function expand(text: string): string {
  return text.replace(/⟦(\d{1,4})⟧/g, (_whole, count) => (count === '0' ? '⟦' : FILLER.repeat(Number(count))));
}
