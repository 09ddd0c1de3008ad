import { closeSync, existsSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { definitionSchema, testSchema } from '../cases/schema.ts';
import { writing } from '../system/files.ts';
import { codeOf } from '../util/errors.ts';
import { asDefinition } from './definitions.ts';
import { LOCAL, localDir } from './layout.ts';
import { headSchema } from './result.ts';

/** A journal's first line: all that is needed to make a result of it. It holds no secret. */
const testHeaderSchema = z.object({
  head: headSchema,
  definition: definitionSchema.extend({ test: testSchema }),
  private: z.object({ paths: z.array(z.tuple([z.string(), z.string()])), userName: z.string().optional() }),
  timeoutMs: z.number(),
});

const ownerSchema = z.object({ pid: z.int(), host: z.string() });
export const headerSchema = testHeaderSchema
  .extend(ownerSchema.shape)
  .refine(({ head, definition }) => asDefinition(definition, head.case, head.caseHash));

export type JournalHeader = z.infer<typeof testHeaderSchema>;

export const JOURNAL_NAME = /^[0-9a-z]+\.(\d+)\.journal$/;

/** One test's events on disk while it runs. */
export class Journal {
  readonly #file: string;
  readonly #descriptor: number;

  constructor(results: string, header: JournalHeader) {
    this.#file = join(results, LOCAL, `${header.head.id}.${process.pid}.journal`);
    this.#descriptor = writing(this.#file, () => {
      localDir(results);
      return openSync(this.#file, 'wx', 0o600);
    });
    try {
      writing(this.#file, () => this.write(`${JSON.stringify({ ...header, pid: process.pid, host: hostname() })}\n`));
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

/** The runs that have a test under way, on this machine or on another that shares the folder. */
export function runsUnderWay(results: string): Set<string> {
  const folder = join(results, LOCAL);
  const journals = (existsSync(folder) ? readdirSync(folder) : []).filter((name) => JOURNAL_NAME.test(name));
  const runs = journals.flatMap((name) => {
    try {
      const [first = ''] = readFileSync(join(folder, name), 'utf8').split('\n', 1);
      return headerSchema.safeParse(tryParse(first)).data?.head.run ?? [];
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return [];
      throw error;
    }
  });
  return new Set(runs);
}
