import { join } from 'node:path';
import type { Definition } from '../cases/schema.ts';
import { readBenches } from '../servers/bench/record.ts';
import { readQueue } from '../servers/discover/queue.ts';
import { readDefinition } from './definitions.ts';
import { judgeAgain } from './judge-again.ts';
import { definitionFile, screenshotFile } from './layout.ts';
import { openExistingResults, type StoreOptions } from './open.ts';
import { allResults, readRetractions } from './scan.ts';
import { readScreenshot } from './screenshots.ts';

export interface Verification {
  /** The results that match their digests. */
  results: number;
  /** Those among them that another version of the judge or of a check decided, and that were not judged again. */
  otherJudge: number;
  damage: string[];
}

/** Checks every digest, and judges every result again from its stored case and traffic. */
export function verify(options: StoreOptions = {}): Verification {
  const { results } = openExistingResults(options);
  const report: Verification = { results: 0, otherJudge: 0, damage: [] };
  const onDamage = (message: string): void => void report.damage.push(message);
  const retractions = readRetractions(results, onDamage);
  const definitions = new Map<string, Definition | undefined>();
  for (const [result, { file, line }] of allResults(results, onDamage)) {
    report.results++;
    retractions.delete(result.id);
    const path = definitionFile(results, result.case, result.caseHash);
    if (!definitions.has(path)) definitions.set(path, readDefinition(results, result.case, result.caseHash));
    const definition = definitions.get(path);
    const at = `${join(results, file)}:${line}: result ${result.id}`;
    const again = definition && judgeAgain(result, definition);
    if (result.screenshot && !readScreenshot(results, result.screenshot))
      onDamage(`${at}: its screenshot, ${screenshotFile(results, result.screenshot)}, is missing or changed`);
    if (!again) onDamage(`${at}: its case definition, ${path}, is missing or changed`);
    else if ('cannot' in again) report.otherJudge++;
    else if (again.differences.length > 0) onDamage(`${at}: its recording gives ${again.differences.join('; ')}`);
  }
  for (const id of retractions.keys()) onDamage(`${results}: result ${id} is retracted, but is not there`);
  readBenches(results, onDamage);
  readQueue(results, onDamage);
  return report;
}
