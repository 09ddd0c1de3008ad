import type { Element } from '../../report/html/document.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import type { Change } from '../../store/changes.ts';
import { settingOf } from '../columns.ts';
import type { Site } from '../data.ts';
import { FeatureLink } from './results.tsx';
import { Chip } from './status.tsx';

export function ChangeList({ site, label, changes }: { site: Site; label: string; changes: Change[] }): Element {
  return (
    <Table label={label} headings={['Feature', 'Change', 'Before', 'After']}>
      {changes.map(({ direction, before, after }) => (
        <Row
          cells={[
            <>
              <FeatureLink site={site} id={after.case} />
              <span class="under">{[after.transport, settingOf(after)].filter(Boolean).join(', ')}</span>
            </>,
            <b class={direction}>{direction === 'fix' ? '↑ Fix' : '↓ Regression'}</b>,
            <Chip result={before} label={before.client.version} />,
            <Chip result={after} label={after.client.version} />,
          ]}
        />
      ))}
    </Table>
  );
}
