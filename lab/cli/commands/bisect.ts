import type { Transport } from '../../../fixture-server/protocol/revisions.ts';
import { bold, dim, note, print, printJson, warn } from '../../report/terminal.ts';
import { outcomeInWords } from '../../report/wording.ts';
import { bisect } from '../../runner/vendor/bisect.ts';
import type { Project } from '../../runner/vendor/project.ts';
import { clip } from '../../util/text.ts';
import type { CommonFlags } from '../answer.ts';
import { EXIT } from '../exit.ts';
import { interruption } from '../interrupt.ts';
import { statusSpan } from '../status.ts';

interface Flags extends CommonFlags {
  good: string;
  bad: string;
  profile?: string;
  transport?: Transport;
  timeout?: number;
  loaded?: Project;
}

export async function bisectCommand(
  id: string,
  caseId: string,
  { cases, timeout, json, loaded, ...flags }: Flags,
): Promise<void> {
  const signal = interruption();
  const found = await bisect(id, caseId, {
    ...flags,
    own: loaded?.options.own,
    casesDir: cases,
    timeoutSeconds: timeout,
    signal,
    onWarning: warn,
    onTried(version, outcome) {
      if (typeof outcome === 'string') note(`${version}: skipped. `, dim(clip(outcome, 240)));
      else note(`${version}: `, statusSpan(outcome), dim(` ${outcome.measurement?.text ?? ''} ${outcome.id}`));
    },
  }).catch((error) => {
    if (!signal.aborted) throw error;
  });
  if (!found) {
    note('Interrupted. The results so far are stored, and the same command goes on from them.');
    process.exitCode = EXIT.interrupted;
    return;
  }
  if (json) return printJson(found);
  const { direction, before, after, skipped } = found;
  const [was, is] = [before.client.version, after.client.version];
  const when = skipped.length > 0 ? `after ${was}, and by ${is}` : is;
  print(bold(`${after.case} ${direction === 'fix' ? 'was fixed' : 'broke'} in ${id} ${when}.`));
  print(`${outcomeInWords(before)} in ${was}; ${outcomeInWords(after).toLowerCase()} in ${is}.`);
  if (skipped.length > 0) print(`The change may be in a release that could not be judged: ${skipped.join(', ')}.`);
  print(
    `To see where the recordings first differ: mcp-lab diff ${before.id} ${after.id}${flags.results ? ` --results ${flags.results}` : ''}`,
  );
}
