// Screenshots are supporting evidence, kept by their hash beside the results. The judge never sees one.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { replaceFile } from '../system/files.ts';
import { screenshotFile } from './layout.ts';

export const SCREENSHOT_BYTES = 4_000_000;

const PNG_SIGNATURE = '89504e470d0a1a0a';

export function hashOfScreenshot(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Why these bytes cannot be kept as a screenshot, if they cannot. */
export function screenshotProblem(bytes: Buffer): string | undefined {
  if (bytes.toString('hex', 0, 8) !== PNG_SIGNATURE) return 'it is not a PNG image';
  return bytes.length > SCREENSHOT_BYTES ? `it is larger than ${SCREENSHOT_BYTES / 1e6} MB` : undefined;
}

/** Gives the hash by which a result names it. */
export function storeScreenshot(results: string, bytes: Buffer): string {
  const hash = hashOfScreenshot(bytes);
  if (!readScreenshot(results, hash)) replaceFile(screenshotFile(results, hash), [bytes]);
  return hash;
}

/** Undefined where it is missing, or is not the image that has this hash. */
export function readScreenshot(results: string, hash: string): Buffer | undefined {
  const file = screenshotFile(results, hash);
  const bytes = existsSync(file) ? readFileSync(file) : undefined;
  return bytes && hashOfScreenshot(bytes) === hash ? bytes : undefined;
}

function absenceFile(results: string, hash: string): string {
  return `${screenshotFile(results, hash)}.absent`;
}

/** Notes that a result came from an export, which holds no images, so that the gap is not taken for damage. */
export function storeAbsence(results: string, hash: string): void {
  replaceFile(absenceFile(results, hash), ['This screenshot was not in the export that its result came from.\n']);
}

/** Whether the image is there and unchanged, or is known never to have come. */
export function isScreenshotSound(results: string, hash: string): boolean {
  if (existsSync(screenshotFile(results, hash))) return readScreenshot(results, hash) !== undefined;
  return existsSync(absenceFile(results, hash));
}
