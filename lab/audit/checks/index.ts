import { badInputs, chaining, goodInputs } from './calls.ts';
import type { AuditCheck } from './check.ts';
import { connects, fastEnough, newestProtocol } from './connection.ts';
import { resourcesAndPrompts } from './contents.ts';
import { described, hiddenInstructions, safetyLabels } from './definitions.ts';
import { noSecrets } from './leaks.ts';
import { listsTools } from './listing.ts';
import { login } from './login.ts';

/** In the order of the report. */
export const CHECKS: AuditCheck[] = [
  connects,
  described,
  newestProtocol,
  listsTools,
  safetyLabels,
  hiddenInstructions,
  goodInputs,
  badInputs,
  login,
  resourcesAndPrompts,
  chaining,
  fastEnough,
  noSecrets,
];

/** The one that learns which secrets to mask, and so goes before any that quotes the server. */
export const FIRST: AuditCheck = noSecrets;
