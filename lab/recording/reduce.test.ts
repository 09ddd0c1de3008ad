import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compact, expand, FILLER } from '../cases/filler.ts';
import { redactor } from './redact.ts';

test('compacting loses nothing', () => {
  const piece = fc.constantFrom(FILLER.repeat(5), FILLER, 'fill', '⟦', '⟧', '⟦3⟧', '⟦0⟧', '7');
  fc.assert(fc.property(fc.array(piece), (pieces) => expand(compact(pieces.join(''))) === pieces.join('')));
  expect(compact(`a${FILLER.repeat(5000)}b`)).toBe('a⟦4096⟧⟦904⟧b');
});

const redact = redactor({
  paths: [
    ['/base', '<home>'],
    ['/base/lab', '<lab>'],
    ['/tools', '<cwd>'],
    ['C:\\Users\\Some One', '<home>'],
    ['/', '<top>'],
  ],
  secrets: ['hunter2hunter2'],
  userName: 'someone',
});

test.each([
  ['at /base/lab/x.js and /base/y', 'at <lab>/x.js and <home>/y'],
  ['projects/-base-lab-work/a', 'projects/<lab>-work/a'],
  ['{"uri":"file:///base/work"}', '{"uri":"file://<home>/work"}'],
  ['{"text":"line\\n/base/a"}', '{"text":"line\\n<home>/a"}'],
  ['{"path":"C:\\\\Users\\\\Some One\\\\a"}', '{"path":"<home>\\\\a"}'],
  ['file:///C:/Users/Some%20One/a', 'file:///<home>/a'],
  ['Bearer hunter2hunter2, sk-ant-0123456789abcdefghij', 'Bearer <secret>, <secret>'],
  ['{"someone":"run by someone"}', '{"someone":"run by <user>"}'],
  [
    'notifications/tools/list_changed /bases lab://tools/a someones',
    'notifications/tools/list_changed /bases lab://tools/a someones',
  ],
])('%s is stored as %s', (text, stored) => {
  expect(redact(text)).toBe(stored);
});
