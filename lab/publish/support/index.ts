// The entry point `mcp-compat-lab/support`. It imports no other package. docs/api.md describes it.
import { createRequire } from 'node:module';
import { type ClientInfo, type Matrix, type Support, type SupportOptions, supportIn } from './lookup.ts';

export type { Limit } from '../../store/limit.ts';
export type { BrokenRule, ClientInfo, Known, Matrix, Support, SupportOptions, Unknown } from './lookup.ts';
export { supportIn };

let shipped: Matrix | undefined;

/** What the published matrix says of a client, given as `ID`, `ID@VERSION` or the `clientInfo` that a server receives. */
export function support(client: string | ClientInfo | undefined, caseId: string, options?: SupportOptions): Support {
  // By the package's name, and not before it is needed, so that this module can be bundled into a server.
  shipped ??= createRequire(import.meta.url)('mcp-compat-lab/matrix.json') as Matrix;
  return supportIn(shipped, client, caseId, options);
}
