import { scaffoldCase } from '../../catalogue/scaffold.ts';
import { scaffoldClient } from '../../drivers/scaffold.ts';
import { print } from '../../report/terminal.ts';

/** A trial must not be appended to the published results. */
const TRIAL_RESULTS = '.mcp-lab/results';

export function newCaseCommand(id: string, { cases = 'cases' }: { cases?: string }): void {
  print(
    `Wrote ${scaffoldCase(id, cases)}. To run it: mcp-lab run --cases ${cases} --case ${id} --results ${TRIAL_RESULTS}`,
  );
}

export function newClientCommand(id: string): void {
  print(
    `Wrote ${scaffoldClient(id)}. Fill it in, and in a clone of the lab try: mcp-lab run --client ${id} --case tools/call --results ${TRIAL_RESULTS}`,
  );
}
