import { expect, test } from 'vitest';
import { needsSecondTry } from './retry.ts';

test.each([
  ['a first verdict', 'unsupported', undefined, true, false, false],
  ['the same verdict as before', 'supported', 'supported', true, false, false],
  ['a verdict that changed', 'unsupported', 'supported', true, false, true],
  ['a failed test', 'test-failed', undefined, true, false, true],
  ['a test that failed before too', 'test-failed', 'test-failed', true, false, true],
  ['no result', undefined, 'supported', true, true, false],
  ["a command's failed test", 'test-failed', undefined, false, false, false],
  ["a command's failed test, with --retry", 'test-failed', undefined, false, true, true],
  ["a command's changed verdict, with --retry", 'unsupported', 'supported', false, true, false],
] as const)('%s', (_name, status, before, hasDriver, retryAsked, expected) => {
  expect(needsSecondTry({ status, before, hasDriver, retryAsked })).toBe(expected);
});
