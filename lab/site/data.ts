import { type BenchResult, readBenches } from '../bench/record.ts';
import { loadScripts, type ScriptedClient } from '../drivers/scripts.ts';
import { Placement } from '../publish/budget.ts';
import type { ExportOptions } from '../publish/export.ts';
import { PublishedRecord, type RecordOptions } from '../publish/record.ts';
import { lineKey } from '../store/cells.ts';
import type { Change } from '../store/changes.ts';
import { DEFAULT_RESULTS } from '../store/layout.ts';
import type { LedgerEntry } from '../store/ledger.ts';
import type { DatedVerdict } from '../store/read-model.ts';
import type { Result, Summary } from '../store/result.ts';
import { givenWebUrl } from '../util/addresses.ts';
import { groupBy } from '../util/collections.ts';
import { type SiteClient, siteClients } from './clients.ts';
import { type Feature, type FeatureGroup, featureGroups } from './features.ts';
import { PATHS } from './paths.ts';

export interface SiteSource extends RecordOptions, Pick<ExportOptions, 'budgetBytes'> {
  /** The repository in which disputes are filed. */
  repository?: string | undefined;
  /** Where the site is published. Pages do not depend on it. */
  baseUrl?: string | undefined;
}

/** With a slash at its end. */
function webAddress(text: string | undefined, what: string): string | undefined {
  if (text === undefined) return undefined;
  const url = givenWebUrl(text, what);
  return `${url.origin}${url.pathname.replace(/(\.git)?\/*$/, '')}/`;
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
  /** Which data file holds each result. */
  readonly placement: Placement;
  readonly #lines: Map<string, LedgerEntry[]>;

  constructor(source: SiteSource) {
    this.repository = webAddress(source.repository, 'the repository');
    this.baseUrl = webAddress(source.baseUrl, 'the site');
    this.record = new PublishedRecord(source);
    this.groups = featureGroups(this.record, source.casesDir);
    this.features = new Map(this.groups.flatMap(({ features }) => features.map((each) => [each.id, each])));
    this.clients = new Map(
      siteClients(this.record, [...this.features.keys()], this.scripts).map((each) => [each.id, each]),
    );
    this.changes = this.record.changes;
    this.benches = groupBy(
      readBenches(source.results ?? DEFAULT_RESULTS, source.onWarning ?? (() => {})),
      ({ server }) => server,
    );
    this.#lines = groupBy(this.record.recent.values(), ({ shape }) => shape.line);
    this.placement = new Placement(this.record, PATHS.data, source.budgetBytes);
  }

  /** When the latest test began. */
  get updated(): string | undefined {
    return this.record.ledger.entries.at(-1)?.startedAt;
  }

  titleOf(caseId: string): string {
    return this.features.get(caseId)?.title ?? caseId;
  }

  /** The recent results of the same case in the same setting, in any version of the client, oldest first. */
  siblingsOf(result: Summary): Summary[] {
    return (this.#lines.get(lineKey(result)) ?? []).map((entry) => this.record.summaryOf(entry));
  }

  /** What is known today of a result that has a page. */
  summaryOf({ id }: Summary): Summary {
    return this.record.summaryOf(this.record.recent.get(id) as LedgerEntry);
  }

  earlierVerdictsOf({ id, submitted }: Summary): DatedVerdict[] {
    const { model, recent } = this.record;
    return model.correctionsOf({ id, submitted }).length > 0
      ? model.earlierVerdicts(this.record.storedOf(recent.get(id) as LedgerEntry))
      : [];
  }

  whole({ id }: Summary): Result {
    return this.record.resultOf(this.record.recent.get(id) as LedgerEntry);
  }
}
