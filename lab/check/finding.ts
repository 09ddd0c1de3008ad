import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import { type Known, type Matrix, supportIn } from '../publish/support/lookup.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';

/** From the gravest. */
export const KINDS = [
  'connection',
  'dropped',
  'refused',
  'unanswered',
  'arguments',
  'result',
  'description',
  'instructions',
  'schema',
] as const;

export interface CheckFinding {
  client: string;
  /** Null where it is about the server as a whole. */
  tool: string | null;
  /** The case of the catalogue that explains it. */
  case: string;
  kind: (typeof KINDS)[number];
  message: string;
  /** The event of that client's recording that shows it. Null in a prediction, which has `result` instead. */
  seq: number | null;
  /** The published result that a prediction rests on. */
  result?: string;
}

export type ClientFinding = Omit<CheckFinding, 'client'>;

export type Published = (caseId: string) => Known | undefined;

let shipped: Matrix | undefined;

function shippedMatrix(): Matrix {
  shipped ??= JSON.parse(readFileSync(join(PACKAGE_ROOT, 'matrix.json'), 'utf8')) as Matrix;
  return shipped;
}

/** The id of the published result in which a case's input crashed or hung a client time and again, if there is one. */
export function publishedCrash(client: string, caseId: string): string | undefined {
  const answer = supportIn(shippedMatrix(), client, caseId);
  return answer.status === 'unknown' && answer.unsafe ? answer.result : undefined;
}

/** A client's cells in the matrix that the lab ships: on this transport, or else on the one that the case runs on. */
export function publishedFor(client: string, transport: Transport): Published {
  const matrix = shippedMatrix();
  const cells = new Map<string, Known | undefined>();
  return (caseId) => {
    if (!cells.has(caseId)) {
      const answers = [transport, 'stdio', 'http', 'sse'].map((each) =>
        supportIn(matrix, client, caseId, { transport: each as Transport }),
      );
      cells.set(
        caseId,
        answers.find((each) => each.status !== 'unknown'),
      );
    }
    return cells.get(caseId);
  };
}
