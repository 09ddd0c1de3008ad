import { afterEach, expect, test, vi } from 'vitest';
import { scratch } from '../support/lab.ts';
import { expectGolden } from './golden.ts';

const part = { name: 'part', revision: 1, constant: 'PART_REVISION' };

function setEnvironment(golden: string, ci: string) {
  vi.stubEnv('MCP_LAB_GOLDEN', golden);
  vi.stubEnv('CI', ci);
}

afterEach(() => void vi.unstubAllEnvs());

test('other output passes only under a raised revision, even when writing', () => {
  const folder = scratch();
  setEnvironment('write', '');
  expectGolden(part, 'script', ['old'], folder);
  expect(() => expectGolden(part, 'script', ['new'], folder)).toThrow('raise PART_REVISION');
  expectGolden({ ...part, revision: 2 }, 'script', ['new'], folder);
  expectGolden(part, 'script', ['old'], folder);
});

test.each([
  ['', ''],
  ['write', 'true'],
])('a missing transcript fails (MCP_LAB_GOLDEN=%s, CI=%s)', (golden, ci) => {
  setEnvironment(golden, ci);
  expect(() => expectGolden(part, 'script', ['any'], scratch())).toThrow('is missing');
});
