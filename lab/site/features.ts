import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Case, Definition } from '../cases/schema.ts';
import { loadCases } from '../catalogue/load.ts';
import { defaults } from '../drivers/load.ts';
import type { PublishedRecord } from '../publish/record.ts';
import { groupBy } from '../util/collections.ts';
import { compareText } from '../util/text.ts';

/** In the order in which a server author meets them. A group that is not here comes last, under its own name. */
const GROUP_TITLES = new Map([
  ['tools', 'Tools'],
  ['results', 'Tool results'],
  ['schema', 'Input schemas'],
  ['arguments', 'Arguments'],
  ['resources', 'Resources'],
  ['prompts', 'Prompts'],
  ['requests', 'Requests from the server'],
  ['lifecycle', 'Lifecycle'],
  ['version', 'Protocol versions'],
  ['stdio', 'The stdio transport'],
  ['http', 'The HTTP transports'],
  ['auth', 'Sign-in'],
  ['extensions', 'Extensions'],
]);

export interface Feature extends Omit<Definition, 'test'> {
  group: string;
  /** The case as it is today. Undefined for one that is known only from its results. */
  case?: Case | undefined;
  builtIn: boolean;
}

export interface FeatureGroup {
  id: string;
  title: string;
  features: Feature[];
}

export function groupTitle(id: string): string {
  return GROUP_TITLES.get(id) ?? id;
}

/** The transport that goes without saying: stdio, or the one that the case is for. */
export function plainTransport({ case: current }: Feature): Transport {
  return current?.test.transports?.[0] ?? 'stdio';
}

/** Today's cases and those that the results name, with the most basic of each group first. */
export function featureGroups(record: PublishedRecord, casesDir: string | undefined): FeatureGroup[] {
  const features = new Map<string, Feature>();
  const add = ({ test: _test, ...prose }: Definition, builtIn: boolean, current?: Case): void =>
    void features.set(prose.id, { ...prose, group: prose.id.split('/')[0] ?? '', case: current, builtIn });
  for (const definition of record.definitions()) add(definition, false);
  for (const each of loadCases()) add(each, true, each);
  for (const each of casesDir === undefined ? [] : loadCases({ folder: casesDir })) add(each, false, each);

  const core = defaults().cases;
  const order = [...GROUP_TITLES.keys()];
  const place = ({ group }: Feature): number => (order.includes(group) ? order.indexOf(group) : order.length);
  const sorted = [...features.values()].sort(
    (a, b) =>
      place(a) - place(b) || Number(core.includes(b.id)) - Number(core.includes(a.id)) || compareText(a.id, b.id),
  );
  return [...groupBy(sorted, ({ group }) => group)].map(([id, members]) => ({
    id,
    title: groupTitle(id),
    features: members,
  }));
}
