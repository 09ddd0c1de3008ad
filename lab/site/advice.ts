// What the cells say of a case's advice.
import { plural } from '../util/text.ts';
import type { SiteClient } from './clients.ts';

/** Which clients a server needs the advice for, by the latest release of each with its default settings. */
export function whoNeedsAdvice(clients: SiteClient[], caseId: string): string {
  const answers = clients.map(({ name, columns }) => {
    const cells = columns[0].cells.get(caseId) ?? [];
    return {
      name,
      fails: cells.some(
        ({ status, flaky, unsafe }) => status === 'partial' || status === 'unsupported' || flaky || unsafe,
      ),
      passes: cells.length > 0 && cells.every(({ status, stale }) => status === 'supported' && !stale),
      tested: cells.length > 0,
    };
  });
  const tested = answers.filter(({ tested }) => tested);
  const failing = tested.filter(({ fails }) => fails).map(({ name }) => name);
  const open = tested.filter(({ fails, passes }) => !fails && !passes).map(({ name }) => name);
  const doubt = open.length > 0 ? ` Nothing is known of ${open.join(', ')}.` : '';
  const known = plural(tested.length - open.length, 'tested client');
  if (failing.length > 0) return `It matters for ${failing.length} of ${known}: ${failing.join(', ')}.${doubt}`;
  if (tested.length === open.length) return 'No client has a verdict yet.';
  return `No tested client needs this: ${tested.length - open.length} of ${known} passed.${doubt}`;
}
