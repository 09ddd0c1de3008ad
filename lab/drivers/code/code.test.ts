import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../test/support/lab.ts';
import { compiled } from '../../system/paths.ts';
import { CLIENTS } from '../load.ts';
import { codeIn, codeOf } from './index.ts';

const compilerOptions = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ESNext,
  rewriteRelativeImportExtensions: true,
};

/** The hash of the first of these files. TypeScript is compiled, as by a build. */
function hashOf(files: Record<string, string>) {
  const folder = scratch();
  const written = Object.entries(files).map(([name, text]) => {
    const file = join(folder, name.replace(/\.ts$/, '.js'));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, name.endsWith('.ts') ? ts.transpileModule(text, { compilerOptions }).outputText : text);
    return file;
  });
  return codeOf(written[0]).hash;
}

const inGo = (body: string) => `package main\nfunc f() {\n${body}\n}\n`;

const LANGUAGES = {
  'host.ts': {
    same: [
      ['f(1);', '// Why.\n/** What. */ f(/* one */ 1)'],
      ["f('a\\'', { b: [1, 2] });", 'f(\n  "a\'",\n  { "b": [1, 2,], },\n);'],
      ['const g = x => a + b * c;', 'const g = (x) => (a + (b * c));'],
      [
        "import { a, b } from 'x'; import c from 'y'; f(a, b, c);",
        "import c from 'y'; import { b, a } from 'x'; f(a, b, c);",
      ],
      ['const a = f(1000);', "import type { T } from './gone.ts'; interface I {} const a: T = f<I>(1_000)! as T;"],
    ],
    different: [
      ['f(1);', 'f(2);'],
      ['f(1n);', "f('1');"],
      ['f(1e999);', 'f(null);'],
      ["f('a b');", "f('a  b');"],
      ["f('// a');", "f('// b');"],
      ['f(`a b`);', 'f(`a\nb`);'],
      ['String.raw`\\n`;', 'String.raw`\n`;'],
      ['f(/a/);', 'f(/a/g);'],
      ['f((a + b) * c);', 'f(a + b * c);'],
      ['f((a?.b).c);', 'f(a?.b.c);'],
      ['f([1]);', 'f([1, ,]);'],
      ['f({ a: 1 });', 'f({ [a]: 1 });'],
      ['f({ start: 1 });', 'f({ start: 2 });'],
      ['function g() { return a; }', 'function g() { return\na; }'],
      ['f(); g();', 'g(); f();'],
      ["import 'x'; import 'y';", "import 'y'; import 'x';"],
      ["import { a } from 'x'; a();", "import { a } from 'y'; a();"],
    ],
  },
  'host.py': {
    same: [
      ['def f():\n    g(1)\n', '"""What."""\n# Why.\ndef f():\n  """What."""\n\n  g(1)  # How.\n'],
      ['f("a\'", [1, 2], f"{b}")\n', "f(\n    'a\\'',\n    [1, 2,],\n    f'{b}',\n)\n"],
      ['x = a + b * c\ny = a, b\n', 'x = (a +\n  (b * c))\ny = (a, b)\n'],
      ['import a\nimport b\nfrom c import d, e\n', 'from c import (e, d,)\nimport b, a\n'],
      [
        'def f(a, b=1):\n    c = a\n',
        'from typing import Any\nfrom m import T\nJson = dict[str, Any]\nd: int\ndef f(a: Json, b: T = 1) -> None:\n    c: int = a\n',
      ],
      ['f()\n', 'from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import m\nf()\n'],
      ['match a:\n    case B():\n        f()\n', 'match a:\n    case B():  # Why.\n        f()\n'],
    ],
    different: [
      ['f(1)\n', 'f(2)\n'],
      ['f("a b")\n', 'f("a  b")\n'],
      ['f("# a")\n', 'f("# b")\n'],
      ['f("{a}")\n', 'f(f"{a}")\n'],
      ['f(f"{a} b")\n', 'f(f"{a}  b")\n'],
      ['f("\\n")\n', 'f(r"\\n")\n'],
      ['if a:\n    f()\n    g()\n', 'if a:\n    f()\ng()\n'],
      ['f((a + b) * c)\n', 'f(a + b * c)\n'],
      ['f((a < b) < c)\n', 'f(a < b < c)\n'],
      ['f(not (a or b))\n', 'f(not a or b)\n'],
      ['f(a and (not b or c))\n', 'f(a and not b or c)\n'],
      ['f(await (a + b))\n', 'f(await a + b)\n'],
      ['f((a, b))\n', 'f(a, b)\n'],
      ['x = (a,)\n', 'x = (a)\n'],
      ['x = a[1,]\n', 'x = a[1]\n'],
      ['x = (a, b), c\n', 'x = a, b, c\n'],
      ['f()\nimport a\n', 'import a\nf()\n'],
      ['from a import b\nb()\n', 'from c import b\nb()\n'],
      ['from a import b\nf(f"{b}")\ndef g(x: b): pass\n', 'from c import b\nf(f"{b}")\ndef g(x: b): pass\n'],
      ['Kind = A\nKind()\n', 'Kind = B\nKind()\n'],
      ['class A(Model):\n    b: int\n', 'class A(Model):\n    b: str\n'],
      ['@tool\ndef f(a: int): pass\n', '@tool\ndef f(a: str): pass\n'],
      ['match a:\n    case B():\n        f()\n', 'match a:\n    case B:\n        f()\n'],
    ],
  },
  'host.go': {
    same: [
      [inGo('g(1)'), `// Package main.\n${inGo('/* Why. */ g(1) // How.')}`],
      [inGo('g("a", T{b: 1}); h()'), inGo('g(\n`a`,\nT{\nb: 1,\n},\n)\n\nh()')],
      [inGo('if a { x = b + c*d }'), inGo('if (a) {\nx = (b + (c * d))\n}')],
      ['package main\nimport "a"\nimport "b"\n', 'package main\nimport (\n"b"\n\n"a"\n)\n'],
      [inGo('switch {\ncase a:\nreturn true\ncase b:\n}'), inGo('switch {\ncase a:\nreturn true // Why.\ncase b:\n}')],
    ],
    different: [
      [inGo('g(true)'), inGo('g(xxxx)')],
      [inGo('g("a b")'), inGo('g("a  b")')],
      [inGo('g("// a")'), inGo('g("// b")')],
      [inGo('g("\\n")'), inGo('g(`\\n`)')],
      [inGo('g((a + b) * c)'), inGo('g(a + b*c)')],
      [inGo('g((*a).b)'), inGo('g(*a.b)')],
      [inGo('g((*a.b)[1:])'), inGo('g(*a.b[1:])')],
      [inGo('for a(); ; {}'), inGo('for ; ; a() {}')],
      [inGo('return g()'), inGo('return\ng()')],
      ['package main\n//go:embed a\nvar x string\n', 'package main\n//go:embed b\nvar x string\n'],
      ['package main\ntype A struct{ B int `json:"b"` }\n', 'package main\ntype A struct{ B int `json:"c"` }\n'],
    ],
  },
};

describe.each(Object.entries(LANGUAGES))('%s', (name, { same, different }) => {
  test.each(same)('%j has the hash of %j', (a, b) => expect(hashOf({ [name]: a })).toBe(hashOf({ [name]: b })));
  test.each(different)('%j has not the hash of %j', (a, b) =>
    expect(hashOf({ [name]: a })).not.toBe(hashOf({ [name]: b })),
  );
});

test.each(["import { a } from 'PATH'; a();", "export * from 'PATH';", "await import('PATH');"])(
  'a shared file counts by its code, and not by its place: %s',
  (host) => {
    const withShared = (path: string, code: string) =>
      hashOf({ 'host.ts': host.replace('PATH', `./${path}`), [path]: `export const a = () => ${code};` });
    expect(withShared('moved/other.ts', '1 /* Why. */')).toBe(withShared('shared.ts', '1'));
    expect(withShared('shared.ts', '2')).not.toBe(withShared('shared.ts', '1'));
  },
);

test('a file beside the host that it imports can be renamed', () => {
  const [before, after] = ['host.forms.js', 'forms.js'].map((name) => {
    const folder = scratch();
    writeFileSync(join(folder, 'host.js'), `import './${name}';`);
    writeFileSync(join(folder, name), 'f();');
    return codeIn(folder, /^host\./);
  });
  expect(before).toHaveLength(1);
  expect(after).toEqual(before);
});

test('what no grammar reads counts by its text', () => {
  expect(hashOf({ 'host.py': 'f(1 2 $\n' })).not.toBe(hashOf({ 'host.py': 'f(1  2 $\n' }));
  expect(hashOf({ 'host.rb': 'f 1' })).not.toBe(hashOf({ 'host.rb': 'f 2' }));
});

const sources = readdirSync(CLIENTS, { recursive: true, encoding: 'utf8' });

test.each(sources.filter((name) => /\.(py|go)$/.test(name)))('its grammar reads all of %s', (name) => {
  const text = readFileSync(join(CLIENTS, name), 'utf8');
  const comment = name.endsWith('.py') ? '# Why.' : '// Why.';
  expect(hashOf({ [name]: `${text}\n${comment}\n` })).toBe(codeOf(join(CLIENTS, name)).hash);
});

test('a host has the same hash from the build as when each file is compiled alone', () => {
  const names = sources.filter((name) => /(?<!\.test)\.ts$/.test(name));
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(CLIENTS, name), 'utf8')]));
  const host = join('typescript-sdk-v2', 'sign-in.ts');
  expect(hashOf({ [host]: files[host], ...files })).toBe(codeOf(compiled('clients', host)).hash);
});
