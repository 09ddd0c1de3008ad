import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { randomNonce } from '../../../keys.ts';
import { descriptionOf, inputsOf } from '../../tool.ts';
import { type Exchange, resultOf } from '../../wire/exchange.ts';
import { inputsFor, type Role } from '../roles.ts';
import { type Stage, type Suite, uses } from '../task.ts';

const PATH =
  /^((file|dir|directory|folder|root|base|search) )?(path|file|filename|filepath|dir|directory|folder|root)( name)?$|^name$/;

const ROLES = {
  write: {
    names: [/\bwrite\b/, /\b(create|save|put)\b/],
    not: /pdf|dir|folder/,
    takes: { path: PATH, content: /content|^(text|data|body)$/ },
  },
  read: {
    names: [/\bread( text)?( file)?$/, /\b(read|cat)\b/, /\b(get|view|open) file( contents?)?$/],
    not: /media|image|binary|dir/,
    takes: { path: PATH },
  },
  list: { names: [/\b(list|ls)\b/, /\bread ?dir/, /\btree\b/], takes: { path: PATH } },
  search: {
    names: [/\b(search|find|glob) files?\b/, /\b(search|find|glob|grep)\b/],
    not: /replace/,
    takes: { pattern: /pattern$|^(query|glob|search|term|keyword|regex|text)/ },
  },
  move: {
    names: [/\b(move|mv|rename)\b/],
    takes: { from: /^(source|src|from|old)|^path$/, to: /^(dest|dst|to$|to |new|target)/ },
  },
} satisfies Record<string, Role>;

function said(exchange: Exchange): string {
  const { content, structuredContent } = resultOf(exchange);
  return JSON.stringify([content, structuredContent]);
}

const contentOf = (file: string): string | undefined => (existsSync(file) ? readFileSync(file, 'utf8') : undefined);

/** Each task has files of its own, so that none fails for another. What has to come back was never sent. */
export function filesystemSuite(stage: Stage): Suite {
  // A command that names its folder itself lets the server into no other.
  const named = stage.words
    .slice(1)
    .findLast((word) => isAbsolute(word) && statSync(word, { throwIfNoEntry: false })?.isDirectory());
  const root = realpathSync(mkdtempSync(join(uses(stage, 'dir') ? stage.dir : (named ?? stage.dir), 'mcp-lab-')));
  const seed = (folder: string, name: string, content: string): string => {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, folder, name), content);
    return join(root, folder, name);
  };
  return {
    places: { dir: stage.dir },
    close: () => rmSync(root, { recursive: true, force: true }),
    tasks: {
      async write({ choose, call, expect }) {
        const [path, content] = [join(root, 'written.txt'), randomNonce()];
        const [tool, role] = choose(ROLES.write);
        await call(tool, inputsFor(tool, role, { path, content }));
        await expect(() => contentOf(path)?.trimEnd() === content, 'The file does not hold what was written.');
      },
      async read({ choose, call, expect }) {
        const content = randomNonce();
        const [tool, role] = choose(ROLES.read);
        const answer = await call(tool, inputsFor(tool, role, { path: seed('read', 'a.txt', content) }));
        await expect(() => said(answer).includes(content), "The result does not hold the file's content.");
      },
      async list({ choose, call, expect }) {
        const names = [`${randomNonce()}.txt`, `${randomNonce()}.txt`];
        for (const name of names) seed('list', name, '');
        const [tool, role] = choose(ROLES.list);
        const answer = await call(tool, inputsFor(tool, role, { path: join(root, 'list') }));
        await expect(
          () => names.every((name) => said(answer).includes(name)),
          "The result does not name the folder's files.",
        );
      },
      async search({ choose, call, expect }) {
        const [wanted, other] = [`needle-${randomNonce()}.txt`, `${randomNonce()}.txt`];
        seed('search', wanted, 'needle\n');
        seed('search', other, 'hay\n');
        const [tool, role] = choose(ROLES.search);
        const isGlob = /glob|wildcard|\*/i.test(
          [tool.name, descriptionOf(tool), JSON.stringify(inputsOf(tool))].join(' '),
        );
        const answer = await call(
          tool,
          inputsFor(tool, role, { pattern: isGlob ? '*needle*' : 'needle' }, [[PATH, join(root, 'search')]]),
        );
        await expect(
          () => said(answer).includes(wanted) && !said(answer).includes(other),
          'The result does not name the one file that matches.',
        );
      },
      async move({ choose, call, expect }) {
        const content = randomNonce();
        const [from, to] = [seed('move', 'before.txt', content), join(root, 'move', 'after.txt')];
        const [tool, role] = choose(ROLES.move);
        await call(tool, inputsFor(tool, role, { from, to }));
        await expect(() => contentOf(to) === content && !existsSync(from), 'The file is not in its new place alone.');
      },
    },
  };
}
