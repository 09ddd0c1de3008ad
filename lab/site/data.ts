import { groupBy } from '../collections.ts';
import { loadScripts, type ScriptedClient } from '../drivers/scripts.ts';
import { UsageError } from '../errors.ts';
import { type BenchResult, readBenches } from '../servers/bench/record.ts';
import { cellKey } from '../store/cells.ts';
import { type Change, changesIn } from '../store/changes.ts';
import { DEFAULT_RESULTS } from '../store/layout.ts';
import { type Located, PublishedRecord, type RecordOptions } from '../store/record.ts';
import type { Result, Summary } from '../store/result.ts';
import { type SiteClient, siteClients } from './clients.ts';
import { type Feature, type FeatureGroup, featureGroups } from './features.ts';

export interface SiteSource extends RecordOptions {
  /** The repository in which disputes are filed. */
  repository?: string | undefined;
  /** Where the site is published. Pages do not depend on it. */
  baseUrl?: string | undefined;
}

/** With a slash at its end. */
function webAddress(text: string | undefined, what: string): string | undefined {
  if (text === undefined) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError(`"${text}" is not an http or https address for ${what}.`);
  return `${url.origin}${url.pathname.replace(/(\.git)?\/*$/, '')}/`;
}

/** A cell over all the versions of its client. */
function lineKey(result: Summary): string {
  return cellKey({ ...result, client: { ...result.client, version: '' } });
}

/** All that the pages are made from. */
export class Site {
  readonly repository: string | undefined;
  readonly baseUrl: string | undefined;
  readonly record: PublishedRecord;
  readonly groups: FeatureGroup[];
  readonly features: Map<string, Feature>;
  readonly clients: Map<string, SiteClient>;
  readonly scripts: ScriptedClient[] = loadScripts();
  readonly changes: Change[];
  /** Each server's benchmarks, oldest first. */
  readonly benches: Map<string, BenchResult[]>;
  readonly #lines: Map<string, Located[]>;

  constructor(source: SiteSource) {
    this.repository = webAddress(source.repository, 'the repository');
    this.baseUrl = webAddress(source.baseUrl, 'the site');
    this.record = new PublishedRecord(source);
    this.groups = featureGroups(this.record, source.casesDir);
    this.features = new Map(this.groups.flatMap(({ features }) => features.map((each) => [each.id, each])));
    this.clients = new Map(
      siteClients(this.record, [...this.features.keys()], this.scripts).map((each) => [each.id, each]),
    );
    this.changes = changesIn(this.record.cells);
    this.benches = groupBy(
      readBenches(source.results ?? DEFAULT_RESULTS, source.onWarning ?? (() => {})),
      ({ server }) => server,
    );
    this.#lines = groupBy(this.record.all, lineKey);
  }

  /** When the latest test began. */
  get updated(): string | undefined {
    return this.record.all.at(-1)?.startedAt;
  }

  titleOf(caseId: string): string {
    return this.features.get(caseId)?.title ?? caseId;
  }

  /** Every result of the same case in the same setting, in any version of the client, oldest first. */
  siblingsOf(result: Summary): Located[] {
    return this.#lines.get(lineKey(result)) ?? [];
  }

  whole(summary: Summary): Result {
    return this.record.resultOf(this.siblingsOf(summary).find(({ id }) => id === summary.id) as Located);
  }
}
