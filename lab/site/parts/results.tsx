import { type Element, Link } from '../../report/html/document.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import type { Summary } from '../../store/result.ts';
import { settingOf } from '../columns.ts';
import type { Site } from '../data.ts';
import { PATHS } from '../paths.ts';
import { Chip } from './status.tsx';

export function moment(time: string): string {
  return `${time.slice(0, 16).replace('T', ' ')} UTC`;
}

export function FeatureLink({ site, id }: { site: Site; id: string }): Element {
  return site.features.has(id) ? <Link to={PATHS.feature(id)}>{site.titleOf(id)}</Link> : <span>{id}</span>;
}

interface Props {
  site: Site;
  label: string;
  results: Summary[];
  /** The result whose page this is. Without one, each row names its feature. */
  own?: string;
}

/** What has become of a result since it was stored. */
export function remarkOn({ record }: Site, result: Summary): string {
  if (record.retractions.has(result.id)) return 'retracted';
  if (result.notApplicable) return 'does not apply';
  return [result.stale && 'stale', result.correctedAt && 'corrected'].filter(Boolean).join(', ');
}

/** Results as history: each says whether it still counts. */
export function ResultList({ site, label, results, own }: Props): Element {
  const remarksOn = (result: Summary): string =>
    [result.id === own && 'this result', remarkOn(site, result)].filter(Boolean).join(', ');
  return (
    <Table label={label} headings={[own ? 'When' : 'Feature', 'Version', 'Transport', 'Result']}>
      {results.map((result) => (
        <Row
          cells={[
            own ? moment(result.startedAt) : <FeatureLink site={site} id={result.case} />,
            [result.client.version, settingOf(result)].filter(Boolean).join(', '),
            result.transport,
            <>
              <Chip result={{ ...result, stale: false }} /> <span class="quiet">{remarksOn(result)}</span>
            </>,
          ]}
        />
      ))}
    </Table>
  );
}
