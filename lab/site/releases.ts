import type { Change } from '../store/changes.ts';
import { groupBy } from '../util/collections.ts';
import { compareText, plural } from '../util/text.ts';
import { compareVersions } from '../util/versions.ts';

/** All that changed in one version of a client. */
export interface Release {
  /** Its place on the page of changes, and in the feed. */
  anchor: string;
  client: Change['after']['client'];
  /** When the last of its changes was found. */
  found: string;
  changes: Change[];
}

/** Those found last come first, and on one day the newest version of each client. */
export function releasesIn(changes: Change[]): Release[] {
  const grouped = groupBy(
    changes,
    ({ after: { client } }) =>
      `${client.id}-${client.version.replace(/[^a-z0-9.-]/gi, (character) => `_${character.charCodeAt(0).toString(16)}`)}`,
  );
  return [...grouped]
    .map(([anchor, own]) => ({
      anchor,
      client: own[0].after.client,
      found: own
        .flatMap(({ before, after }) => [before.startedAt, after.startedAt])
        .sort()
        .at(-1) as string,
      changes: own.toSorted((a, b) => compareText(b.direction, a.direction) || compareText(a.after.case, b.after.case)),
    }))
    .sort(
      (a, b) =>
        compareText(b.found.slice(0, 10), a.found.slice(0, 10)) ||
        compareText(a.client.id, b.client.id) ||
        compareVersions(b.client.version, a.client.version),
    );
}

export function tally({ changes }: Release): string {
  const regressions = changes.filter(({ direction }) => direction === 'regression').length;
  const fixes = changes.length - regressions;
  return [regressions && plural(regressions, 'regression'), fixes && `${fixes} ${fixes === 1 ? 'fix' : 'fixes'}`]
    .filter(Boolean)
    .join(', ');
}
