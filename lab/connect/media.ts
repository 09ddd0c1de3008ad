const SIGNATURES: [type: string, start: RegExp][] = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^474946383[79]61/],
  ['image/webp', /^52494646.{8}57454250/],
  ['application/pdf', /^255044462d/],
];

/** What the first bytes say that a file is. */
export function mediaTypeOf(bytes: Buffer): string | undefined {
  const head = bytes.toString('hex', 0, 12);
  return SIGNATURES.find(([, start]) => start.test(head))?.[0];
}
