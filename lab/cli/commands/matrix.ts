import { cellKey, cellsOf } from '../../store/cells.ts';
import { DEFAULT_RESULTS } from '../../store/layout.ts';
import { currentResults } from '../../store/queries.ts';
import { plural } from '../../text.ts';
import { printMatrix } from '../matrix-table.ts';
import { note, printJson, warn } from '../terminal.ts';

interface Flags {
  client?: string[];
  case?: string[];
  cases?: string;
  results?: string;
  json?: boolean;
}

/** How many of each client's releases the whole table shows. */
const RELEASES = 3;

export function matrixCommand({ client: clients, case: cases, cases: casesDir, results, json }: Flags): void {
  const releases = json || clients || cases ? undefined : RELEASES;
  const { current, outdated, earlier } = currentResults({
    releases,
    clients,
    cases,
    casesDir,
    results,
    onWarning: warn,
  });
  const cells = cellsOf(current);
  if (json) cells.forEach(printJson);
  else if (cells.length > 0) printMatrix(cells);
  else note(`There is no current result in ${results ?? DEFAULT_RESULTS}. "mcp-lab run" makes some.`);

  if (earlier > 0) note(`Not shown: ${plural(earlier, 'earlier release')}. --client, --case and --json show all.`);
  const filled = new Set(cells.map(cellKey));
  const stale = new Set(outdated.map(cellKey).filter((key) => !filled.has(key))).size;
  if (stale > 0)
    note(
      `Not shown: ${plural(stale, 'cell')} whose case, driver or judge has changed since. "mcp-lab run --missing" runs such cells again.`,
    );
}
