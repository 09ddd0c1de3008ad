import { loadAdapters } from '../../bench/adapter.ts';
import { experimentHash, judgingHash } from '../../catalogue/hashes.ts';
import { loadCases } from '../../catalogue/load.ts';
import { loadClients, profilesOf } from '../../drivers/load.ts';
import { loadScripts } from '../../drivers/scripts.ts';
import { bold, print, printTable } from '../../report/terminal.ts';
import { UsageError } from '../../util/errors.ts';
import { answer, type CommonFlags } from '../answer.ts';

/** What --json prints of each thing, and the table for a person. */
interface Listing {
  items: object[];
  headings: string[];
  rows: string[][];
}

function listCases(folder: string | undefined): Listing {
  const items = loadCases({ folder }).map(({ test, ...about }) => ({
    ...about,
    experimentHash: experimentHash(test),
    judgingHash: judgingHash(test),
    revisions: test.revisions,
    transports: test.transports,
    needs: test.needs,
  }));
  const rows = items.map(({ id, spec, title }) => [id, spec.level, title]);
  return { items, headings: ['case', 'level', 'title'], rows };
}

function listClients(): Listing {
  const items = loadClients().map((client) => {
    const { id, driverHash } = client;
    const { name, kind, homepage, install, newest, transports, notOffered } = client.driver;
    const profiles = profilesOf(client);
    return { id, name, kind, version: install.version, newest, transports, profiles, homepage, notOffered, driverHash };
  });
  const rows = items.map((each) => [
    each.id,
    each.newest ? `${each.version}, old (newest ${each.newest.version})` : each.version,
    each.kind,
    each.transports.join(', '),
    each.profiles.join(', '),
  ]);
  return { items, headings: ['client', 'version', 'kind', 'transports', 'profiles'], rows };
}

function listScripts(): Listing {
  const items = loadScripts().map(({ id, script: { name, kind, homepage, connect, tried } }) => {
    return { id, name, kind, homepage, transports: Object.keys(connect), tried };
  });
  const rows = items.map((each) => [each.id, each.name, each.kind, each.transports.join(', '), each.tried || 'no']);
  return { items, headings: ['script', 'name', 'kind', 'transports', 'tried'], rows };
}

function listServers(): Listing {
  const items = loadAdapters().map(({ id, name, homepage, suite, install, key }) => {
    return { id, name, homepage, suite, version: install?.version, key: key?.env };
  });
  const rows = items.map(({ id, version = '', suite = '', key = '' }) => [id, version, suite, key]);
  return { items, headings: ['server', 'version', 'suite', 'key'], rows };
}

const LISTS = { cases: listCases, clients: listClients, scripts: listScripts, servers: listServers };

export function listCommand(what: keyof typeof LISTS | undefined, flags: CommonFlags): void {
  if (flags.json && !what)
    throw new UsageError('With --json, say which: "list cases", "list clients", "list scripts" or "list servers".');
  for (const [index, list] of (what ? [LISTS[what]] : Object.values(LISTS)).entries()) {
    if (index > 0) print();
    const { items, headings, rows } = list(flags.cases);
    answer(flags, items, () => printTable([headings.map(bold), ...rows]));
  }
}
