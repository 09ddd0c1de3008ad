import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { exportResults } from '../lab/store/export.ts';

/** The files of `results/` that lost or changed a line, in any commit or in the working tree. */
export function rewrittenResults(repository: string): string[] {
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: repository, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (git('rev-parse', '--is-shallow-repository').trim() === 'true') {
    return ['The clone is shallow, so the history of results/ cannot be checked. Run "git fetch --unshallow".'];
  }
  const options = ['--no-renames', '--text', '--unified=0', '--diff-filter=DMT', '--', 'results'];
  const changes = `${git('log', '--format=commit %h', '--full-history', '-m', '-p', ...options)}commit uncommitted\n${git('diff', 'HEAD', ...options)}`;
  const problems = new Set<string>();
  let [commit, file] = ['', ''];
  for (const line of changes.split('\n')) {
    if (line.startsWith('commit ')) commit = line.slice('commit '.length);
    else if (line.startsWith('diff --git ')) file = line.slice(line.lastIndexOf(' b/') + ' b/'.length);
    // A hunk that only adds lines replaces none of the old ones.
    else if (line.startsWith('@@ ') && !/^@@ -\d+,0 /.test(line))
      problems.add(`${file}: a line was changed or removed (${commit}).`);
  }
  return [...problems];
}

/** The exported files that are not what `export` gives now. */
export function staleExports(repository: string): string[] {
  const scratch = mkdtempSync(join(tmpdir(), 'mcp-lab-export-'));
  try {
    exportResults({ results: join(repository, 'results'), out: join(scratch, 'compat.json') });
    // Compressed archives are left out: their bytes depend on the version of zlib, and compat.json counts them.
    const names = readdirSync(scratch).filter((name) => name.endsWith('.json'));
    const differs = (name: string): boolean =>
      !existsSync(join(repository, name)) ||
      !readFileSync(join(repository, name)).equals(readFileSync(join(scratch, name)));
    return names.filter(differs).map((name) => `${name} is not what "mcp-lab export" gives.`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
