import { plainReason } from '../../cases/words.ts';
import { type Element, Section } from '../../report/html/document.tsx';
import { Row, Table } from '../../report/html/table.tsx';
import { outcomeInWords } from '../../report/wording.ts';
import type { Result } from '../../store/result.ts';
import type { Site } from '../data.ts';
import { moment } from '../parts/results.tsx';

/** The verdicts are plain words, so that a withdrawn one is never red or green. */
export function EarlierVerdicts({ site, result }: { site: Site; result: Result }): Element | null {
  const { correctedAt } = site.summaryOf(result);
  if (!correctedAt) return null;
  return (
    <Section id="corrections" title="Earlier verdicts">
      <p>
        The lab corrected its verdict on {correctedAt.slice(0, 10)}, from the same recording. The client did not change.
      </p>
      <Table label="Earlier verdicts" headings={['Given', 'Verdict', 'Reason', 'Rules']}>
        {site
          .earlierVerdictsOf(result)
          .reverse()
          .map((verdict) => (
            <Row
              cells={[
                moment(verdict.at),
                verdict.notApplicable ? 'Does not apply' : outcomeInWords(verdict),
                verdict.notApplicable ?? plainReason(verdict.reason ?? 'The recording held every expected step.'),
                `Case ${verdict.caseHash.slice(0, 12)}, judge ${verdict.judgeVersion}`,
              ]}
            />
          ))}
      </Table>
    </Section>
  );
}
