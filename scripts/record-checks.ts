import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { exportResults } from '../lab/publish/export.ts';
import { PACKED, readLinesFile } from '../lab/store/lines.ts';
import { plural } from '../lab/util/text.ts';
import { rejudge } from '../lab/verdicts/rejudge.ts';

/** Whether a run that was removed is there as a packed file, with all the bytes that it had. */
function isPacked(repository: string, file: string, blob: string): boolean {
  const path = join(repository, file);
  if (!file.endsWith('.jsonl') || !existsSync(dirname(path))) return false;
  const before = execFileSync('git', ['cat-file', 'blob', blob], { cwd: repository, maxBuffer: 2 ** 30 });
  return readdirSync(dirname(path))
    .filter((name) => name.startsWith(basename(file, '.jsonl')) && name.endsWith(PACKED))
    .some((name) =>
      readLinesFile(join(dirname(path), name))
        .subarray(0, before.length)
        .equals(before),
    );
}

/** The files of `results/` that lost or changed a line, in any commit or in the working tree. */
export function rewrittenResults(repository: string): string[] {
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: repository, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (git('rev-parse', '--is-shallow-repository').trim() === 'true') {
    return ['The clone is shallow, so the history of results/ cannot be checked. Run "git fetch --unshallow".'];
  }
  const changes = (...options: string[]): string[] => {
    const shared = ['--no-renames', ...options, '--', 'results'];
    const committed = git('log', '--format=commit %h', '--full-history', '-m', ...shared);
    return `${committed}commit uncommitted\n${git('diff', 'HEAD', ...shared)}`.split('\n');
  };
  const problems = new Set<string>();
  let [commit, file] = ['', ''];
  const complain = (): void => void problems.add(`${file}: a line was changed or removed (${commit}).`);
  for (const line of changes('-p', '--text', '--unified=0', '--diff-filter=MT')) {
    if (line.startsWith('commit ')) commit = line.slice('commit '.length);
    else if (line.startsWith('diff --git ')) file = line.slice(line.lastIndexOf(' b/') + ' b/'.length);
    // A hunk that only adds lines replaces none of the old ones.
    else if (line.startsWith('@@ ') && !/^@@ -\d+,0 /.test(line)) complain();
  }
  for (const line of changes('--raw', '--no-abbrev', '--diff-filter=D')) {
    if (line.startsWith('commit ')) commit = line.slice('commit '.length);
    const [, blob, removed] = /^:\d+ \d+ (\w+) \w+ D\t(.*)$/.exec(line) ?? [];
    if (!blob || !removed) continue;
    file = removed;
    if (!isPacked(repository, file, blob)) complain();
  }
  return [...problems];
}

/** Says so where a published verdict is not what today's rules give, or cannot be known to be. */
export function outdatedVerdicts(repository: string): string[] {
  const { corrected, confirmed, skipped } = rejudge({ results: join(repository, 'results'), dryRun: true });
  const count = corrected.length + confirmed;
  const problems = skipped.map(
    ({ id, cause }) => `Result ${id} cannot be judged: ${cause}. Retract it, or upgrade the lab.`,
  );
  if (count > 0) problems.push(`Today's rules have not judged ${plural(count, 'result')}. Run "mcp-lab rejudge".`);
  return problems;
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
