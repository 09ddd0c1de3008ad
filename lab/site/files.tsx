import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Child } from 'hono/jsx';
import { loadCases } from '../catalogue/load.ts';
import { defaults } from '../drivers/load.ts';
import { type Content, exportedFiles } from '../publish/export.ts';
import { renderPage } from '../report/html/document.tsx';
import { ICON, styleSheet } from '../report/html/styles.ts';
import { compiled, PACKAGE_ROOT } from '../system/paths.ts';
import { groupBy } from '../util/collections.ts';
import { badge } from './badge.ts';
import type { Site } from './data.ts';
import { feed } from './feed.ts';
import { ChangesPage } from './pages/changes.tsx';
import { ClientPage } from './pages/client.tsx';
import { ClientsPage } from './pages/clients.tsx';
import { ComparePage } from './pages/compare.tsx';
import { DownloadsPage, SCHEMAS } from './pages/downloads.tsx';
import { FeaturePage } from './pages/feature.tsx';
import { MatrixPage } from './pages/matrix.tsx';
import { MethodPage } from './pages/method.tsx';
import { RunPage } from './pages/run.tsx';
import { ScriptPage } from './pages/script.tsx';
import { BenchAuditPage, BenchPage } from './pages/server.tsx';
import { ServersPage } from './pages/servers.tsx';
import { TestPage } from './pages/test.tsx';
import { PATHS } from './paths.ts';

/** Every file of the site, by its path. */
export function siteFiles(site: Site): Map<string, Content> {
  const files = exportedFiles(site.record, site.placement);
  const data = [...files.keys()];
  const file = (path: string, make: () => string | Buffer): void => void files.set(path, () => [make()]);
  const page = (path: string, make: () => Child): void => file(path, () => renderPage(path, make()));

  page(PATHS.matrix, () => <MatrixPage site={site} />);
  page(PATHS.everything, () => <MatrixPage site={site} everything />);
  page(PATHS.compare, () => <ComparePage site={site} />);
  page(PATHS.clients, () => <ClientsPage site={site} />);
  page(PATHS.changes, () => <ChangesPage site={site} />);
  page(PATHS.method, () => <MethodPage site={site} />);
  page(PATHS.downloads, () => <DownloadsPage site={site} data={data} />);
  for (const feature of site.features.values())
    page(PATHS.feature(feature.id), () => <FeaturePage site={site} feature={feature} />);
  for (const client of site.clients.values()) {
    page(PATHS.client(client.id), () => <ClientPage site={site} client={client} />);
    file(PATHS.badge(client.id), () => badge(client));
    for (const [run, results] of groupBy(client.results, (each) => each.run))
      page(PATHS.run(client.id, run), () => <RunPage site={site} client={client} entries={results} />);
    for (const result of client.results.filter(({ id }) => site.record.recent.has(id)))
      page(PATHS.test(result.id), () => <TestPage site={site} client={client} result={site.record.resultOf(result)} />);
  }

  const benches = [...site.benches.values()].flat();
  page(PATHS.servers, () => <ServersPage site={site} />);
  file(PATHS.benchData, () => `{"results":[\n${benches.map((each) => JSON.stringify(each)).join(',\n')}\n]}\n`);
  for (const result of benches) {
    const { audit } = result;
    page(PATHS.bench(result), () => <BenchPage site={site} result={result} />);
    if (audit) page(PATHS.benchAudit(result), () => <BenchAuditPage site={site} result={result} audit={audit} />);
  }

  const manualCases = loadCases({ patterns: defaults().sitting });
  for (const client of site.scripts)
    page(PATHS.operatorScript(client.id), () => <ScriptPage site={site} client={client} cases={manualCases} />);
  for (const hash of site.record.screenshots)
    file(PATHS.screenshot(hash), () => site.record.screenshotOf(hash) ?? Buffer.alloc(0));

  file(PATHS.feed, () => feed(site));
  file(PATHS.styles, styleSheet);
  file(PATHS.icon, () => ICON);
  file(PATHS.script, () => readFileSync(compiled('lab', 'site', 'browser', 'filters.ts')));
  for (const path of SCHEMAS) file(path, () => readFileSync(join(PACKAGE_ROOT, path)));
  return files;
}
