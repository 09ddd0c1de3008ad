import { loadAdapters } from '../../bench/adapter.ts';
import { experimentHash, judgingHash } from '../../catalogue/hashes.ts';
import { loadCases } from '../../catalogue/load.ts';
import { loadClients, profilesOf } from '../../drivers/load.ts';
import { loadScripts } from '../../drivers/scripts.ts';
import { bold, print, printJson, printTable } from '../../report/terminal.ts';
import { UsageError } from '../../util/errors.ts';

interface Flags {
  cases?: string;
  json?: boolean;
}

function listCases({ cases: folder, json }: Flags): void {
  const cases = loadCases({ folder });
  if (json)
    for (const { test, ...about } of cases)
      printJson({
        ...about,
        experimentHash: experimentHash(test),
        judgingHash: judgingHash(test),
        revisions: test.revisions,
        transports: test.transports,
        needs: test.needs,
      });
  else
    printTable([['case', 'level', 'title'].map(bold), ...cases.map(({ id, spec, title }) => [id, spec.level, title])]);
}

function listClients({ json }: Flags): void {
  const clients = loadClients().map((client) => {
    const { name, kind, homepage, install, transports, notOffered } = client.driver;
    const { id, driverHash } = client;
    return {
      id,
      name,
      kind,
      version: install.version,
      transports,
      profiles: profilesOf(client),
      homepage,
      notOffered,
      driverHash,
    };
  });
  const rows = clients.map(({ id, version, kind, transports, profiles }) => [
    id,
    version,
    kind,
    transports.join(', '),
    profiles.join(', '),
  ]);
  if (json) clients.forEach(printJson);
  else printTable([['client', 'version', 'kind', 'transports', 'profiles'].map(bold), ...rows]);
}

function listScripts({ json }: Flags): void {
  const scripts = loadScripts().map(({ id, script: { name, kind, homepage, connect, tried } }) => {
    return { id, name, kind, homepage, transports: Object.keys(connect), tried };
  });
  const rows = scripts.map(({ id, name, kind, transports, tried }) => [
    id,
    name,
    kind,
    transports.join(', '),
    tried || 'no',
  ]);
  if (json) scripts.forEach(printJson);
  else printTable([['script', 'name', 'kind', 'transports', 'tried'].map(bold), ...rows]);
}

function listServers({ json }: Flags): void {
  const servers = loadAdapters().map(({ id, name, homepage, suite, install, key }) => {
    return { id, name, homepage, suite, version: install?.version, key: key?.env };
  });
  const rows = servers.map(({ id, version = '', suite = '', key = '' }) => [id, version, suite, key]);
  if (json) servers.forEach(printJson);
  else printTable([['server', 'version', 'suite', 'key'].map(bold), ...rows]);
}

const LISTS = { cases: listCases, clients: listClients, scripts: listScripts, servers: listServers };

export function listCommand(what: keyof typeof LISTS | undefined, flags: Flags): void {
  if (flags.json && !what)
    throw new UsageError('With --json, say which: "list cases", "list clients", "list scripts" or "list servers".');
  for (const [index, list] of (what ? [LISTS[what]] : Object.values(LISTS)).entries()) {
    if (index > 0) print();
    list(flags);
  }
}
