// Fails unless the published record is whole, was only ever appended to, has today's verdicts, and is exported as it stands.
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../lab/system/paths.ts';
import { verify } from '../lab/verify/verify.ts';
import { outdatedVerdicts, rewrittenResults, staleExports } from './record-checks.ts';

const { results, damage } = verify({ results: join(PACKAGE_ROOT, 'results') });
const problems = [
  ...damage,
  ...rewrittenResults(PACKAGE_ROOT),
  ...outdatedVerdicts(PACKAGE_ROOT),
  ...staleExports(PACKAGE_ROOT),
];
console.log(
  problems.join('\n') ||
    `The record of ${results} results is whole, append-only, judged by today's rules and exported.`,
);
process.exitCode = problems.length > 0 ? 1 : 0;
