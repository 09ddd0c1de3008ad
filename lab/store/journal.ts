import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { tryParse } from '../../fixture-server/json.ts';
import { definitionSchema, testSchema } from '../cases/schema.ts';
import { codeOf } from '../errors.ts';
import { isRunning } from '../platform/processes.ts';
import { type Event, eventSchema } from '../recording/events.ts';
import { redactor } from '../recording/redact.ts';
import { conclude, withFault } from './conclude.ts';
import { asDefinition, storeDefinition } from './definitions.ts';
import { replaceFile, writing } from './files.ts';
import { LOCAL, localDir, runFile } from './layout.ts';
import { type Head, headSchema, type Result } from './result.ts';
import { resultsIn } from './scan.ts';

/** A journal's first line: all that is needed to make a result of it. It holds no secret. */
const openingSchema = z.object({
  head: headSchema,
  definition: definitionSchema.extend({ test: testSchema }),
  private: z.object({ paths: z.array(z.tuple([z.string(), z.string()])), userName: z.string().optional() }),
  timeoutMs: z.number(),
});

const ownerSchema = z.object({ pid: z.int(), host: z.string() });
const firstLineSchema = openingSchema
  .extend(ownerSchema.shape)
  .refine(({ head, definition }) => asDefinition(definition, head.case, head.caseHash));

export type Opening = z.infer<typeof openingSchema>;

const NAME = /^[0-9a-z]+\.(\d+)\.journal$/;

/** Past its timeout by this much, a test is over, whoever has its process id now. */
const OVERDUE_MS = 10 * 60_000;

/** One test's events on disk while it runs. */
export class Journal {
  readonly #file: string;
  readonly #descriptor: number;

  constructor(results: string, opening: Opening) {
    this.#file = join(results, LOCAL, `${opening.head.id}.${process.pid}.journal`);
    this.#descriptor = writing(this.#file, () => {
      localDir(results);
      return openSync(this.#file, 'wx', 0o600);
    });
    try {
      writing(this.#file, () => this.write(`${JSON.stringify({ ...opening, pid: process.pid, host: hostname() })}\n`));
    } catch (error) {
      this.close(true);
      throw error;
    }
  }

  write(line: string): void {
    writeFileSync(this.#descriptor, line);
  }

  /** A journal that is kept becomes a failed test at the next command. */
  close(remove: boolean): void {
    closeSync(this.#descriptor);
    if (remove) rmSync(this.#file, { force: true });
  }
}

function isAbandoned({ head, timeoutMs, pid, host }: z.infer<typeof firstLineSchema>): boolean {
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
  const opening = firstLineSchema.safeParse(tryParse(first)).data;
  if (!opening) {
    // The lab died before the test began, or is writing this line just now.
    if (!isRunning(pid)) rmSync(file, { force: true });
    return undefined;
  }
  if (!isAbandoned(opening)) return undefined;

  const { head, definition } = opening;
  const stored = [...resultsIn(results, runFile('', head.client.id, head.run), () => {})];
  let result: Result | undefined;
  if (!stored.some((each) => each.result.id === head.id)) {
    const events = lines.map(tryParse).filter((event): event is Event => eventSchema.safeParse(event).success);
    const crash = {
      cause: 'lab-crashed',
      detail: 'The lab was killed, or could not write, before this test had a stored result.',
    } as const;
    const redact = redactor({ ...opening.private, secrets: [] });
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
    const pid = NAME.exec(name)?.[1];
    try {
      return (pid && recoverOne(results, join(folder, name), Number(pid))) || [];
    } catch (error) {
      // Its own lab, or another that is recovering, has just removed it; or it is another user's.
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EACCES') return [];
      throw error;
    }
  });
}

/** The runs that have a test under way, on this machine or on another that shares the folder. */
export function runsUnderWay(results: string): Set<string> {
  const folder = join(results, LOCAL);
  const journals = (existsSync(folder) ? readdirSync(folder) : []).filter((name) => NAME.test(name));
  const runs = journals.flatMap((name) => {
    try {
      const [first = ''] = readFileSync(join(folder, name), 'utf8').split('\n', 1);
      return firstLineSchema.safeParse(tryParse(first)).data?.head.run ?? [];
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return [];
      throw error;
    }
  });
  return new Set(runs);
}
