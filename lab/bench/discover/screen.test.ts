import { expect, test } from 'vitest';
import { allowsEvaluation, licenceOf } from './licence.ts';
import { packageName, packageVersion, placeOfUrl, repositoryOf } from './names.ts';
import { manifestRejection } from './screen.ts';

test.each([
  'MIT',
  'Apache License 2.0',
  'GPL-2.0+',
  'AGPL-3.0-or-later',
  'BUSL-1.1',
  'FSL-1.1-MIT',
  '(UNLICENSED OR MIT)',
  '(MIT OR Other) AND (Apache-2.0 WITH LLVM-exception)',
])('%s allows evaluation', (licence) => expect(allowsEvaluation(licence)).toBe(true));

test.each(['', 'UNLICENSED', 'CC-BY-NC-4.0', 'SEE LICENSE IN MIT', '(MIT OR ISC) AND Other', '(MIT', 'MIT (Other)'])(
  '"%s" does not allow evaluation',
  (licence) => expect(allowsEvaluation(licence)).toBe(false),
);

test('the older forms of the licence field are read', () => {
  expect(licenceOf({ license: { type: 'ISC' } })).toBe('ISC');
  expect(licenceOf({ licenses: [{ type: 'MIT' }, { type: 'GPL-3.0' }] })).toBe('MIT OR GPL-3.0');
  expect(licenceOf({ license: 7 })).toBeUndefined();
});

test('what npm would take for a flag, a file or an address is no name and no version', () => {
  for (const text of ['--global', '../x', 'a/b', 'a b', 'a@1', 'x.tgz', 'file:x', '1.0.0-x.tgz!', '', 7])
    expect([packageName(text), packageVersion(text)]).toEqual([undefined, undefined]);
  expect(packageVersion('1.0.0-x.tgz')).toBeUndefined();
  expect([packageName('@a/b.js'), packageVersion('1.0.0-rc.1')]).toEqual(['@a/b.js', '1.0.0-rc.1']);
});

test('a repository is recognised in each of its spellings, and only on GitHub', () => {
  for (const url of ['A/b', 'github:a/b', 'git+https://github.com/a/b.git#v1', 'git@github.com:a/b.git'])
    expect([repositoryOf({ repository: url }), repositoryOf({ repository: { url } })]).toEqual(['a/b', 'a/b']);
  expect(placeOfUrl('https://github.com/a/b/blob/main/Sub/README.md')).toBe('a/b/Sub');
  for (const url of ['https://example.test/github.com/a/b', 'https://github.com/a/b/tree/main/../x', 'gitlab:a/b'])
    expect(repositoryOf({ repository: url })).toBeUndefined();
});

test.each([
  ['node a.js && /usr/bin/sudo cp a /opt', true],
  ['apt-get -y install chromium', true],
  ['su -c make', true],
  ['node sudo-check.js', false],
  ['node su/setup.js', false],
])('the install script "%s" needs privileges: %s', (postinstall, needs) => {
  expect(manifestRejection({ bin: 'a.js', scripts: { postinstall, test: 'sudo a' } }) !== undefined).toBe(needs);
});
