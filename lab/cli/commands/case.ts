import { scaffoldCase } from '../../cases/scaffold.ts';
import { print } from '../terminal.ts';

export function newCaseCommand(id: string, { cases = 'cases' }: { cases?: string }): void {
  print(`Wrote ${scaffoldCase(id, cases)}. To run it: mcp-lab run --cases ${cases} --case ${id}`);
}
