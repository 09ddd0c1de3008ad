import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { writing } from '../system/files.ts';
import { checkOutput } from '../system/outputs.ts';
import { UsageError } from '../util/errors.ts';
import { Site, type SiteSource } from './data.ts';
import { siteFiles } from './files.tsx';

/** Lists what the last build wrote, so that the next removes only that. */
const MANIFEST = '.mcp-lab-site';

export interface SiteOptions extends SiteSource {
  /** By default `site` in the working folder. */
  out?: string | undefined;
}

function earlierFiles(out: string): string[] {
  const manifest = join(out, MANIFEST);
  return existsSync(manifest) ? readFileSync(manifest, 'utf8').split('\n').filter(Boolean) : [];
}

/** Writes the static site. It replaces an earlier build, and never a file of anyone else's. */
export function buildSite(options: SiteOptions = {}): { index: string; pages: number } {
  const { out = 'site' } = options;
  checkOutput('--out', out, 'folder');
  const earlier = new Set(earlierFiles(out));
  const files = siteFiles(new Site(options));
  const foreign = [...files.keys()].find((path) => !earlier.has(path) && existsSync(join(out, path)));
  if (foreign)
    throw new UsageError(`${join(out, foreign)}: is not from an earlier build. Name another folder with --out.`);

  writing(out, () => {
    mkdirSync(out, { recursive: true });
    const stale = [...earlier].filter((path) => !files.has(path)).map((path) => resolve(out, path));
    for (const file of stale.filter((each) => each.startsWith(resolve(out) + sep))) {
      rmSync(file, { force: true });
      if (existsSync(dirname(file)) && readdirSync(dirname(file)).length === 0)
        rmSync(dirname(file), { recursive: true });
    }
    writeFileSync(join(out, MANIFEST), [...files.keys()].join('\n'));
    for (const [path, content] of files) {
      const file = join(out, path);
      mkdirSync(dirname(file), { recursive: true });
      let flag = 'w';
      for (const piece of content()) {
        writeFileSync(file, piece, { flag });
        flag = 'a';
      }
    }
  });
  return { index: join(out, 'index.html'), pages: [...files.keys()].filter((path) => path.endsWith('.html')).length };
}
