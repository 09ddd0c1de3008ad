import { currentResults } from '../../publish/queries.ts';
import { note, printJson } from '../../report/terminal.ts';
import { cellsOf } from '../../store/cells.ts';
import { DEFAULT_RESULTS } from '../../store/layout.ts';
import { plural } from '../../util/text.ts';
import { type CommonFlags, storeOptions } from '../answer.ts';
import { printMatrix } from '../matrix-table.ts';

interface Flags extends CommonFlags {
  client?: string[];
  case?: string[];
}

/** How many of each client's releases the whole table shows. */
const RELEASES = 3;

export function matrixCommand(flags: Flags): void {
  const { client: clients, case: cases, results, json } = flags;
  const releases = json || clients || cases ? undefined : RELEASES;
  const { results: found, earlier, model } = currentResults({ ...storeOptions(flags), releases, clients, cases });
  const cells = cellsOf(found);
  if (json) cells.forEach(printJson);
  else if (cells.length > 0) printMatrix(cells);
  else note(`There is no current result in ${results ?? DEFAULT_RESULTS}. "mcp-lab run" makes some.`);

  if (earlier > 0) note(`Not shown: ${plural(earlier, 'earlier release')}. --client, --case and --json show all.`);
  const older = cells.filter((cell) => model.awaitsRejudging(cell)).length;
  if (older > 0)
    note(`Rules have changed since the verdicts of ${plural(older, 'cell')}. "mcp-lab rejudge" applies today's.`);
  const newer = found.filter((each) => each.newer ?? each.submitted?.unchecked).length;
  if (newer > 0) note(`From a newer lab: ${plural(newer, 'result')}. "mcp-lab verify" names them.`);
}
