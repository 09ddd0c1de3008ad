const { compare } = new Intl.Collator('en', { numeric: true });

/** By what follows its numbers: a pre-release, then the release, then a build or a post-release of it. */
function rankOf(suffix: string): number {
  if (suffix === '') return 1;
  return /^(\+|\.?post)/.test(suffix) ? 2 : 0;
}

/** Oldest first, for versions in any scheme: 1.9 before 1.10, 1.4 the same as 1.4.0, and a pre-release before its release. */
export function compareVersions(a: string, b: string): number {
  const split = (version: string): string[] => /^v?((?:\d+\.)*\d*)(.*)$/s.exec(version)?.slice(1) ?? [];
  const [[coreA = '', restA = ''], [coreB = '', restB = '']] = [split(a), split(b)];
  const bare = (core: string): string => core.replace(/(\.0)+$/, '');
  return compare(bare(coreA), bare(coreB)) || rankOf(restA) - rankOf(restB) || compare(restA, restB);
}

/** A build that someone ran from their own folder, which is no release. */
export function isLocalBuild(version: string): boolean {
  return version.endsWith('+local');
}

/** In place of a version that only the client itself can give, on the wire. */
export const UNKNOWN_VERSION = 'unknown';
