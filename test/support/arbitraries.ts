// Inputs that the properties of several parsers share.
import fc from 'fast-check';

/** Cuts bytes into chunks, anywhere: inside a character, a header or a CRLF too. */
export const cutter = fc.array(fc.integer({ min: 1, max: 24 }), { minLength: 1 }).map((sizes) => {
  const cut = (bytes: Buffer) => {
    const chunks: Buffer[] = [];
    for (let at = 0; at < bytes.length; at += chunks[chunks.length - 1].length)
      chunks.push(bytes.subarray(at, at + sizes[chunks.length % sizes.length]));
    return chunks;
  };
  return { cut, [fc.toStringMethod]: () => `chunks of ${sizes}` };
});

/** Text that is made of these pieces. */
export const madeOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces) });

/** Valid JSON, as text, that code which walks or prints a value may not expect. */
export const awkwardJson = fc.oneof(
  fc.json({ maxDepth: 2 }),
  fc.constantFrom('null', '[]', '{}', '""', '-1', '1e999', '"\\ud800"', '"constructor"'),
  fc.constantFrom('{"toString":1}', '[{"toString":1}]', '{"__proto__":{"type":"text"}}', '{"toJSON":1}'),
);

function placesIn(value: unknown): [holder: object, key: string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => [[value, key], ...placesIn(item)]);
}

/** The JSON text of a sound value in which some parts were removed, replaced, or joined by another field. */
export function mutated(sound: unknown, replacement = awkwardJson) {
  const change = fc.tuple(fc.noBias(fc.nat()), fc.constantFrom('replace', 'replace', 'remove', 'add'), replacement);
  return fc.array(change, { minLength: 1, maxLength: 3 }).map((changes) => {
    const copy = JSON.parse(JSON.stringify(sound));
    const places = placesIn(copy);
    for (const [index, [place, how]] of changes.entries()) {
      const [holder, key] = places[place % places.length];
      holder[how === 'add' ? 'added' : key] = how === 'remove' ? undefined : `⟪${index}⟫`;
    }
    return JSON.stringify(copy).replace(/"⟪(\d)⟫"/g, (_whole, index) => changes[index][2]);
  });
}

/** The bytes with a stretch of them cut out or overwritten. */
export function damaged(bytes: Buffer) {
  return fc
    .tuple(fc.nat(bytes.length), fc.oneof(fc.nat(8), fc.nat(bytes.length)), fc.uint8Array({ maxLength: 4 }))
    .map(([at, cut, added]) => Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]));
}
