import { createHash } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { brokeClient } from '../judge/verdict.ts';
import { codeOf } from '../util/errors.ts';
import { cellKey } from './cells.ts';
import { folderExists, localDir } from './layout.ts';
import type { Place } from './lines.ts';
import { type Summary, summarise } from './result.ts';
import { type OnDamage, resultFiles, resultsIn } from './scan.ts';
import { loadSqlite } from './sqlite.ts';

/** In the file's name, so that labs of different ages can share a folder. Raise it when a summary changes. */
const INDEX_VERSION = 8;

/** Of the copies of one result, the one with the least `precedence` counts: an original before a submitted one. */
const TABLES = `
  CREATE TABLE IF NOT EXISTS files (file TEXT PRIMARY KEY, stamp TEXT, damage TEXT);
  CREATE TABLE IF NOT EXISTS results (
    id TEXT, file TEXT, client TEXT, case_id TEXT, started_at TEXT, place TEXT, precedence TEXT,
    version TEXT, kind TEXT, summary TEXT);
  CREATE INDEX IF NOT EXISTS by_id ON results (id);
  CREATE INDEX IF NOT EXISTS by_file ON results (file);
  CREATE INDEX IF NOT EXISTS by_client ON results (client, case_id);
  CREATE INDEX IF NOT EXISTS by_kind ON results (client, version, kind, started_at, id);`;

/** Of results that agree in all this, only the latest can matter to a cell. */
function kindOf(result: Summary): string {
  const { caseHash, client, loginHash, harness, judgeVersion, status, cause, submitted } = result;
  const conditions = [caseHash, client.driverHash, loginHash, harness, judgeVersion];
  // Each crash counts, since only a repeated one makes a cell unsafe.
  const crash = brokeClient(result) && result.id;
  const facts = [cellKey(result), conditions, status, cause, crash, !submitted, submitted?.unchecked];
  return createHash('sha256').update(JSON.stringify(facts)).digest('base64url').slice(0, 16);
}

/** Answers questions about results without reading their traffic. It holds nothing that the files do not. */
export class ResultIndex {
  private constructor(private readonly database: Sqlite.Database) {}

  /** Brings the index up to date. Where it is corrupt or cannot be written, one in memory serves instead. */
  static open(results: string, onDamage: OnDamage): ResultIndex {
    const Database = loadSqlite();
    const at = (file: string): ResultIndex => {
      const index = new ResultIndex(new Database(file, { timeout: 30_000 }));
      try {
        index.#refresh(results, onDamage);
        return index;
      } catch (error) {
        index.close();
        if (/^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '')) rmSync(file, { force: true });
        throw error;
      }
    };
    if (!folderExists(results)) return at(':memory:');
    try {
      return at(join(localDir(results), `index-${INDEX_VERSION}.sqlite`));
    } catch {
      return at(':memory:');
    }
  }

  /** Oldest first. */
  summaries(client: string, cases: string[]): Summary[] {
    const query = `SELECT summary, min(precedence) FROM results INDEXED BY by_client
      WHERE client = ? AND case_id IN (SELECT value FROM json_each(?)) GROUP BY id ORDER BY started_at, id`;
    return this.#column(query, client, JSON.stringify(cases)).map((row) => JSON.parse(row));
  }

  /**
   * The fewest results of a release that give the same cells as all of them, oldest first. `amendmentOf` sets apart the
   * results whose later verdicts differ, and gives null for one to leave out.
   */
  representatives(client: string, version: string, amendmentOf: (id: string) => string | null): Summary[] {
    this.database.function('amendment', (id) => amendmentOf(id as string));
    const latest = `SELECT rowid AS row, max(started_at || id) FROM results INDEXED BY by_kind
      WHERE client = ? AND version = ? AND amendment(id) IS NOT NULL GROUP BY kind, amendment(id)`;
    const query = `SELECT summary FROM results JOIN (${latest}) ON results.rowid = row ORDER BY started_at, id`;
    return this.#column(query, client, version).map((row) => JSON.parse(row));
  }

  /** A client's versions, each with its number of results. */
  versions(client: string): Map<string, number> {
    const query = 'SELECT version, count(*) FROM results WHERE client = ? GROUP BY version';
    return new Map(this.database.prepare<[string], [string, number]>(query).raw().all(client));
  }

  cases(client: string): string[] {
    return this.#column('SELECT DISTINCT case_id FROM results WHERE client = ?', client);
  }

  #column(query: string, ...values: string[]): string[] {
    return this.database
      .prepare<string[], string>(query)
      .pluck()
      .all(...values);
  }

  clients(): string[] {
    return this.#column('SELECT DISTINCT client FROM results');
  }

  /** The results whose ids begin with this text. */
  find(prefix: string): { id: string; place: Place; summary: Summary }[] {
    const query = `SELECT id, place, summary, min(precedence) FROM results
      WHERE id >= :prefix AND id < :prefix || '~' GROUP BY id ORDER BY id`;
    const rows = this.database.prepare<[object], Record<'id' | 'place' | 'summary', string>>(query).all({ prefix });
    return rows.map(({ id, place, summary }) => ({ id, place: JSON.parse(place), summary: JSON.parse(summary) }));
  }

  ids(): string[] {
    return this.#column('SELECT DISTINCT id FROM results');
  }

  close(): void {
    this.database.close();
  }

  #refresh(results: string, onDamage: OnDamage): void {
    const { database } = this;
    database.exec(TABLES);
    const forget = ['results', 'files'].map((table) => database.prepare(`DELETE FROM ${table} WHERE file = ?`));
    const addFile = database.prepare('INSERT INTO files VALUES (?, ?, ?)');
    const addResult = database.prepare('INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
    const update = database.transaction(() => {
      const stale = new Map(database.prepare<[], [string, string]>('SELECT file, stamp FROM files').raw().all());
      for (const file of resultFiles(results)) {
        const found = statSync(join(results, file), { throwIfNoEntry: false });
        const stamp = `${found?.size} ${found?.mtimeMs} ${found?.ctimeMs}`;
        const known = stale.get(file) === stamp;
        stale.delete(file);
        if (known) continue;
        for (const statement of forget) statement.run(file);
        const damage: string[] = [];
        for (const { result, place, newer } of resultsIn(results, file, (message) => damage.push(message))) {
          const { id, client, startedAt } = result;
          addResult.run(
            id,
            file,
            client.id,
            result.case,
            startedAt,
            JSON.stringify(place),
            `${result.submitted ? 1 : 0} ${file}`,
            client.version,
            kindOf(result),
            JSON.stringify(summarise(result, newer)),
          );
        }
        addFile.run(file, stamp, JSON.stringify(damage));
      }
      for (const file of stale.keys()) for (const statement of forget) statement.run(file);
    });
    update.immediate();
    const damaged = database.prepare<[], string>("SELECT damage FROM files WHERE damage != '[]' ORDER BY file");
    for (const message of damaged
      .pluck()
      .all()
      .flatMap((list): string[] => JSON.parse(list)))
      onDamage(message);
  }
}
