import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';

function idsIn(file: string): Set<string> {
  const bytes = file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file);
  const ids = new Set<string>();
  const opening = '{"formatVersion":1,"id":"';
  for (let at = bytes.indexOf(opening); at !== -1; at = bytes.indexOf(opening, at + 1))
    ids.add(bytes.toString('latin1', at + opening.length, bytes.indexOf('"', at + opening.length)));
  return ids;
}

/** The results that a visitor can get to from the list of clients: by a page of their own, or a linked data file that holds them. */
export function reachableResults(site: string): Set<string> {
  const reached = new Set<string>();
  const files = new Map<string, Set<string>>();
  const links = (page: string, pattern: RegExp): string[] =>
    [...readFileSync(page, 'utf8').matchAll(/href="([^"#]+)/g)]
      .filter(([, to = '']) => pattern.test(to))
      .map(([, to = '']) => join(dirname(page), to));
  for (const run of links(join(site, 'clients.html'), /^clients\//).flatMap((client) =>
    links(client, /^\.\.\/runs\//),
  )) {
    for (const page of links(run, /\/tests\//))
      if (statSync(page).size > 0) reached.add(/(\w+)\.html$/.exec(page)?.[1] ?? '');
    for (const [, to = '', list = ''] of readFileSync(run, 'utf8').matchAll(
      /href="([^"]+\.(?:json|gz))"[^\n]*?<pre>([^<]*)/g,
    )) {
      const file = join(dirname(run), to);
      if (!files.has(file)) files.set(file, idsIn(file));
      for (const id of list.match(/^\w+/gm) ?? []) if (files.get(file)?.has(id)) reached.add(id);
    }
  }
  return reached;
}

/** How many different results `compat.json` and its archives hold, and how many lines. */
export function exportedResults(folder: string): { different: number; lines: number } {
  const { archives } = JSON.parse(readFileSync(join(folder, 'compat.json'), 'utf8')) as {
    archives: { file: string }[];
  };
  const ids = ['compat.json', ...archives.map(({ file }) => file)].flatMap((file) => [...idsIn(join(folder, file))]);
  return { different: new Set(ids).size, lines: ids.length };
}

export function bytesUnder(folder: string): number {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, each) => sum + (each.isFile() ? each.size : 0), 0);
}
