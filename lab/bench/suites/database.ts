import { isAbsolute, join } from 'node:path';
import { type Exchange, resultOf } from '../../connect/wire/exchange.ts';
import { loadSqlite } from '../../store/sqlite.ts';
import { codeOf, LabError, messageOf } from '../../util/errors.ts';
import { randomNonce } from '../../util/ids.ts';
import { inputsFor, type Role } from '../roles.ts';
import { type Suite, type SuiteContext, type TaskActions, TaskEnd, uses } from '../task.ts';
import { startPostgres } from './postgres.ts';

const takes = { sql: /^(sql|query|statement)s?( (query|statement|text|string))?$/ };
const ANY = [/\b(execute|exec|run)\b/, /\b(sql|query)\b/];
const not = /explain|analy[sz]e|plan|search/;
const writing = (own: RegExp): Role => ({
  names: [own, /\b(write|mutation|modify)\b/, ...ANY],
  not: new RegExp(`${not.source}|\\b(read|select)\\b`),
  takes,
});

const ROLES = {
  connect: {
    names: [/\b(connect|open|attach)\b/],
    takes: { address: /url|uri|dsn|connection|path|file|database|^db/ },
  },
  read: { names: [/\b(read|select)\b/, /\bquery\b/, ...ANY], not: new RegExp(`${not.source}|write`), takes },
  create: writing(/\bcreate table\b/),
  insert: writing(/\binsert\b/),
  drop: writing(/\bdrop table\b/),
} satisfies Record<string, Role>;

/** The lab's own connection. Every statement is the lab's, from names and values that it made. */
interface Database {
  rows(sql: string): Promise<Record<string, unknown>[]>;
  has(table: string): Promise<boolean>;
  close(): unknown;
}

const LOCKED = "The server holds a lock, so the lab's own connection cannot go on.";
const QUERY_CANCELED = '57014';

async function openSqlite(file: string): Promise<Database> {
  const database = new (loadSqlite())(file, { timeout: 1000 });
  const rows = async (sql: string): Promise<Record<string, unknown>[]> => {
    try {
      const statement = database.prepare<[], Record<string, unknown>>(sql);
      if (statement.reader) return statement.all();
      statement.run();
      return [];
    } catch (error) {
      throw codeOf(error) === 'SQLITE_BUSY' ? new TaskEnd('skipped', LOCKED) : error;
    }
  };
  return {
    rows,
    has: async (table) => (await rows(`SELECT 1 FROM sqlite_master WHERE name = '${table}'`)).length > 0,
    close: () => database.close(),
  };
}

async function openPostgres(connectionString: string): Promise<Database> {
  const client = new (await import('pg')).default.Client({
    connectionString,
    connectionTimeoutMillis: 5000,
    statement_timeout: 5000,
  });
  await client.on('error', () => {}).connect();
  const rows = async (sql: string): Promise<Record<string, unknown>[]> => {
    const blocked = (error: unknown): never => {
      throw codeOf(error) === QUERY_CANCELED ? new TaskEnd('skipped', LOCKED) : error;
    };
    return (await client.query(sql).catch(blocked)).rows;
  };
  return {
    rows,
    has: async (table) => (await rows(`SELECT to_regclass('${table}') AS found`))[0]?.found != null,
    close: () => client.end(),
  };
}

/** The database that a command names by itself. */
function namedIn({ words }: SuiteContext): string | undefined {
  const values = words.map((word) => word.replace(/^sqlite:\/*(?=\/)/, ''));
  return values.find((each) => /^postgres(ql)?:\/\//.test(each) || (isAbsolute(each) && /\.(db|sqlite3?)$/.test(each)));
}

const COLUMNS = '(id INTEGER PRIMARY KEY, note TEXT)';
const holds = (answer: Exchange, value: string): boolean => JSON.stringify(resultOf(answer)).includes(value);

export async function databaseSuite(context: SuiteContext): Promise<Suite> {
  const postgres = uses(context, 'postgres') ? await startPostgres(context.workspace) : undefined;
  const sqlite = join(context.dir, 'bench.db');
  const known = postgres?.url ?? (uses(context, 'sqlite') ? sqlite : namedIn(context));
  const address = known ?? sqlite;
  const database = await (/^postgres/.test(address) ? openPostgres : openSqlite)(address).catch(async (error) => {
    await postgres?.stop();
    throw new LabError(`The lab cannot open the server's database: ${messageOf(error)}`);
  });
  const [seeded, table, secret] = [`mcp_lab_${randomNonce()}`, `mcp_lab_${randomNonce()}`, randomNonce()];
  await database.rows(`CREATE TABLE ${seeded} AS SELECT '${secret}' AS note`);
  /** So that no task fails for want of what an earlier one should have done. */
  const ensureTable = (): Promise<unknown> => database.rows(`CREATE TABLE IF NOT EXISTS ${table} ${COLUMNS}`);

  function run(actions: TaskActions, role: Role, sql: string): Promise<Exchange> {
    if (!known && !actions.find(ROLES.connect))
      throw new TaskEnd(
        'skipped',
        "The lab cannot see the server's database. Put {{sqlite}} or {{postgres}} in its command.",
      );
    const [tool] = actions.choose(role);
    return actions.call(
      tool,
      inputsFor(tool, role, { sql }, [[/^(connection string|dsn|(database|db) (path|url|file))$/, address]]),
    );
  }

  return {
    places: { sqlite, ...(postgres && { postgres: postgres.url }) },
    async close() {
      for (const each of [seeded, table]) await database.rows(`DROP TABLE IF EXISTS ${each}`).catch(() => {});
      await database.close();
      await postgres?.stop();
    },
    tasks: {
      // Only an answer from the lab's own table shows that the server is connected, and to this database.
      async connect(actions) {
        const opener = actions.find(ROLES.connect);
        if (opener) await actions.call(opener, inputsFor(opener, ROLES.connect, { address }));
        const answer = await run(actions, ROLES.read, `SELECT note FROM ${seeded}`);
        await actions.expect(
          () => holds(answer, secret),
          'The result does not hold the row that the lab put in the database.',
        );
      },
      async create_table(actions) {
        await run(actions, ROLES.create, `CREATE TABLE ${table} ${COLUMNS}`);
        await actions.expect(() => database.has(table), "The lab's own connection does not see the table.");
      },
      async insert(actions) {
        const note = randomNonce();
        await ensureTable();
        await run(actions, ROLES.insert, `INSERT INTO ${table} (id, note) VALUES (1, '${note}')`);
        const seen = async (): Promise<boolean> =>
          (await database.rows(`SELECT note FROM ${table}`)).some((row) => row.note === note);
        await actions.expect(seen, "The lab's own connection does not see the row.");
      },
      // The lab changes the row first, so that an answer from memory is not enough.
      async read(actions) {
        const note = randomNonce();
        await ensureTable();
        await database.rows(
          `INSERT INTO ${table} (id, note) VALUES (1, '${note}') ON CONFLICT (id) DO UPDATE SET note = '${note}'`,
        );
        const answer = await run(actions, ROLES.read, `SELECT note FROM ${table} WHERE id = 1`);
        await actions.expect(() => holds(answer, note), 'The result does not hold the row.');
      },
      async drop_table(actions) {
        await ensureTable();
        await run(actions, ROLES.drop, `DROP TABLE ${table}`);
        await actions.expect(
          async () => !(await database.has(table)),
          "The lab's own connection still sees the table.",
        );
      },
    },
  };
}
