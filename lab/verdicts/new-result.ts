// How a result comes to be, for a test that the lab ran and for one that an operator did.
import type { Case } from '../cases/schema.ts';
import { inapplicable } from '../judge/applies.ts';
import { storeDefinition } from '../store/definitions.ts';
import { runFile } from '../store/layout.ts';
import { FORMAT_VERSION, type Head, type Result } from '../store/result.ts';
import { hashOfScreenshot, screenshotProblem, storeScreenshot } from '../store/screenshots.ts';
import { appendLine } from '../system/files.ts';
import { LAB_VERSION } from '../system/paths.ts';
import { conclude, type FinishedTest } from './conclude.ts';

export function thisPlatform(): Head['platform'] {
  return { os: process.platform, arch: process.arch, node: process.versions.node };
}

/** Adds the fields that the case and this copy of the lab decide. */
export function newHead(
  { id, hash }: Case,
  fields: Omit<Head, 'formatVersion' | 'case' | 'caseHash' | 'platform' | 'labVersion'>,
): Head {
  return {
    formatVersion: FORMAT_VERSION,
    ...fields,
    case: id,
    caseHash: hash,
    platform: thisPlatform(),
    labVersion: LAB_VERSION,
  };
}

/**
 * Judges a test, and appends its result to `results` after the definition and the picture to which it refers. A case that
 * turns out not to apply stores nothing, and gives the reason instead.
 */
export function storeResult(
  results: string,
  definition: Case,
  head: Head,
  finished: Omit<FinishedTest, 'screenshot'>,
  picture?: Buffer,
): Result | string {
  const image = picture && !screenshotProblem(picture) ? picture : undefined;
  const result = conclude(head, definition.test, { ...finished, screenshot: image && hashOfScreenshot(image) });
  const reason = inapplicable(definition.test, result);
  if (reason) return reason;
  storeDefinition(results, definition);
  if (image) storeScreenshot(results, image);
  appendLine(runFile(results, head.client.id, head.run), JSON.stringify(result));
  return result;
}
