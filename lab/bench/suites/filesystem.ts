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
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import type { JsonObject } from '../../../fixture-server/protocol/json.ts';
import { descriptionOf, inputsOf, type ServerTool } from '../../connect/tool.ts';
import { type Exchange, resultOf } from '../../connect/wire/exchange.ts';
import { randomNonce } from '../../util/ids.ts';
import { type InputValues, inputNamed, inputsFor, type Role } from '../roles.ts';
import { type Suite, type SuiteContext, type TaskActions, TaskEnd, uses } from '../task.ts';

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
    not: /media|image|binary|dir|json|csv|pdf|ya?ml|xml|excel/,
    takes: { path: PATH },
  },
  list: { names: [/\b(list|ls)\b/, /\bread ?dir/, /\btree\b/], takes: { path: PATH } },
  search: {
    names: [/\b(search|find|glob) files?\b/, /\b(search|find|glob|grep)\b/],
    not: /replace/,
    takes: { pattern: /pattern$|^(query|glob|search|term|keyword|regex|text)/ },
  },
  move: {
    names: [/\b(move|mv)\b/, /\brename\b/],
    takes: { from: /^(source|src|from|old)|^path$/, to: /^(dest|dst|to$|to |new|target)/ },
  },
} satisfies Record<string, Role>;

function said(exchange: Exchange): string {
  const { content, structuredContent } = resultOf(exchange);
  return JSON.stringify([content, structuredContent]);
}

const contentOf = (file: string): string | undefined =>
  statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined;

const wordsAbout = (tool: ServerTool): string =>
  [tool.name, descriptionOf(tool), JSON.stringify(inputsOf(tool))].join(' ');

/** Puts absolute paths into the form that a tool asks for: a folder and a name apart, a new name alone, or relative to its root. */
function asWanted(tool: ServerTool, inputs: JsonObject, base: string): JsonObject {
  const [folder, name] = [/^(dir|directory|folder)( path)?$/, /^(file ?name|name)$/].map((each) =>
    inputNamed(tool, each),
  );
  const file = Object.values(inputs).find((value) => typeof value === 'string' && value.endsWith('.txt')) as
    | string
    | undefined;
  const apart = folder && name && file ? { [folder]: dirname(file), [name]: basename(file) } : {};
  const isRelative = /relative to/i.test(wordsAbout(tool)) && !/absolute/i.test(wordsAbout(tool));
  return Object.fromEntries(
    Object.entries({ ...inputs, ...apart }).map(([key, value]) => {
      if (typeof value !== 'string' || !value.startsWith(base)) return [key, value];
      if (/^new_?name$/i.test(key)) return [key, basename(value)];
      return [key, isRelative ? relative(base, value) : value];
    }),
  );
}

/** Each task has files of its own, so that none fails for another. What has to come back was never sent. */
export function filesystemSuite(context: SuiteContext): Suite {
  // A command that names its folder itself lets the server into no other.
  const named = context.words
    .slice(1)
    .findLast((word) => isAbsolute(word) && statSync(word, { throwIfNoEntry: false })?.isDirectory());
  const base = realpathSync(uses(context, 'dir') ? context.dir : (named ?? context.dir));
  const root = mkdtempSync(join(base, 'mcp-lab-'));
  context.workspace.guardFolder(root);

  async function run(
    { choose, call }: TaskActions,
    role: Role,
    given: (tool: ServerTool) => JsonObject,
    optional?: InputValues,
  ): Promise<Exchange> {
    const [tool] = choose(role);
    return call(tool, asWanted(tool, inputsFor(tool, role, given(tool), optional), base)).catch((error) => {
      const barred =
        error instanceof TaskEnd &&
        error.status === 'error' &&
        /outside|not allowed|denied|allowed (dir|folder|path)/i.test(error.message);
      throw barred && !uses(context, 'dir') && !named
        ? new TaskEnd('skipped', "The server keeps out of the lab's folder. Put {{dir}} in its command.")
        : error;
    });
  }
  const seed = (folder: string, name: string, content: string): string => {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, folder, name), content);
    return join(root, folder, name);
  };
  return {
    places: { dir: context.dir },
    close: () => rmSync(root, { recursive: true, force: true }),
    tasks: {
      async write(actions) {
        const [path, content] = [join(root, 'written.txt'), randomNonce()];
        await run(actions, ROLES.write, () => ({ path, content }));
        await actions.expect(() => contentOf(path)?.trimEnd() === content, 'The file does not hold what was written.');
      },
      async read(actions) {
        const content = randomNonce();
        const answer = await run(actions, ROLES.read, () => ({ path: seed('read', 'a.txt', content) }));
        await actions.expect(() => said(answer).includes(content), "The result does not hold the file's content.");
      },
      async list(actions) {
        const names = [`${randomNonce()}.txt`, `${randomNonce()}.txt`];
        for (const name of names) seed('list', name, '');
        const answer = await run(actions, ROLES.list, () => ({ path: join(root, 'list') }));
        await actions.expect(
          () => names.every((name) => said(answer).includes(name)),
          "The result does not name the folder's files.",
        );
      },
      async search(actions) {
        const [wanted, other] = [`needle-${randomNonce()}.txt`, `${randomNonce()}.txt`];
        seed('search', wanted, 'needle\n');
        seed('search', other, 'hay\n');
        const isGlob = (words: string): boolean =>
          /glob|wildcard/i.test(words) || (words.includes('*') && !/regex|regular expression/i.test(words));
        const given = (tool: ServerTool): JsonObject => ({ pattern: isGlob(wordsAbout(tool)) ? '*needle*' : 'needle' });
        const answer = await run(actions, ROLES.search, given, [[PATH, join(root, 'search')]]);
        await actions.expect(
          () => said(answer).includes(wanted) && !said(answer).includes(other),
          'The result does not name the one file that matches.',
        );
      },
      async move(actions) {
        const content = randomNonce();
        const [from, to] = [seed('move', 'before.txt', content), join(root, 'move', 'after.txt')];
        await run(actions, ROLES.move, () => ({ from, to }));
        await actions.expect(
          () => contentOf(to) === content && !existsSync(from),
          'The file is not in its new place alone.',
        );
      },
    },
  };
}
