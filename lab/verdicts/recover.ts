// Turns what a killed lab left behind into results.
import { existsSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { z } from 'zod';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { type Event, eventSchema } from '../recording/events.ts';
import { redactor } from '../recording/redact.ts';
import { storeDefinition } from '../store/definitions.ts';
import { headerSchema, JOURNAL_NAME } from '../store/journal.ts';
import { LOCAL, runFile } from '../store/layout.ts';
import type { Head, Result } from '../store/result.ts';
import { resultsIn } from '../store/scan.ts';
import { replaceFile, writing } from '../system/files.ts';
import { isRunning } from '../system/processes.ts';
import { codeOf } from '../util/errors.ts';
import { conclude, withFault } from './conclude.ts';

/** Past its timeout by this much, a test is over, whoever has its process id now. */
const OVERDUE_MS = 10 * 60_000;

function isAbandoned({ head, timeoutMs, pid, host }: z.infer<typeof headerSchema>): boolean {
  const overdue = Date.now() > Date.parse(head.startedAt) + timeoutMs + OVERDUE_MS;
  return overdue || (host === hostname() && !isRunning(pid));
}

/** A kill can stop a long write halfway. Takes back this test's unfinished line, and never another's. */
function dropTornLine(file: string, { formatVersion, id }: Head): void {
  if (!existsSync(file)) return;
  const bytes = readFileSync(file);
  const whole = bytes.lastIndexOf('\n') + 1;
  const start = JSON.stringify({ formatVersion, id }).slice(0, -1);
  if (whole < bytes.length && start.startsWith(bytes.toString('utf8', whole, whole + start.length)))
    writing(file, () => truncateSync(file, whole));
}

function recoverOne(results: string, file: string, pid: number): Result | undefined {
  const [first = '', ...lines] = readFileSync(file, 'utf8').split('\n');
  const header = headerSchema.safeParse(tryParse(first)).data;
  if (!header) {
    // The lab died before the test began, or is writing this line just now.
    if (!isRunning(pid)) rmSync(file, { force: true });
    return undefined;
  }
  if (!isAbandoned(header)) return undefined;

  const { head, definition } = header;
  const stored = [...resultsIn(results, runFile('', head.client.id, head.run), () => {})];
  let result: Result | undefined;
  if (!stored.some((each) => each.result.id === head.id)) {
    const events = lines.map(tryParse).filter((event): event is Event => eventSchema.safeParse(event).success);
    const crash = {
      cause: 'lab-crashed',
      detail: 'The lab was killed, or could not write, before this test had a stored result.',
    } as const;
    const redact = redactor({ ...header.private, secrets: [] }, { test: definition.test, nonce: head.nonce });
    result = conclude(head, definition.test, { secret: null, events: withFault(events, crash), redact });
    dropTornLine(runFile(results, head.client.id, head.run), head);
    storeDefinition(results, definition);
    // The name and the content depend on the journal alone, so two labs that both recover it write one result.
    replaceFile(runFile(results, head.client.id, `${head.run}-${head.id}`), [`${JSON.stringify(result)}\n`]);
  }
  rmSync(file, { force: true });
  return result;
}

/** Turns the journals of labs that have died into `test-failed` results. */
export function recoverJournals(results: string): Result[] {
  const folder = join(results, LOCAL);
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const pid = JOURNAL_NAME.exec(name)?.[1];
    try {
      return (pid && recoverOne(results, join(folder, name), Number(pid))) || [];
    } catch (error) {
      // Its own lab, or another that is recovering, has just removed it; or it is another user's.
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EACCES') return [];
      throw error;
    }
  });
}
