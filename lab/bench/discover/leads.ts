// What the three sources name, before any of it is looked up.
import { unique } from '../../util/collections.ts';
import { LabError } from '../../util/errors.ts';
import type { GitHub } from './github.ts';
import type { Candidate } from './queue.ts';
import { searchPackages } from './registry.ts';
import { officialList, searchRepositories } from './repositories.ts';

const TERMS = ['mcp-server', '@modelcontextprotocol'];

/** A package with the version that the search gave, or else a place on GitHub. */
export interface Lead {
  name: string;
  version?: string;
  sources: Candidate['sources'];
}

/** By name, with the official list first. A source that fails keeps what it had found. */
export async function findLeads(
  github: GitHub,
  pages: number,
  onWarning: (message: string) => void,
  signal: AbortSignal | undefined,
): Promise<Map<string, Lead>> {
  const sources = [
    ['official', 'Reading the official list', [officialList(github)]],
    ['npm', 'The search of npm', TERMS.map((term) => searchPackages(term, pages, signal))],
    ['github', 'The search of GitHub', TERMS.map((term) => searchRepositories(github, term, pages))],
  ] as const;
  const leads = new Map<string, Lead>();
  const failures: string[] = [];
  for (const [source, doing, searches] of sources) {
    try {
      for (const search of searches) {
        for await (const found of search) {
          const lead = typeof found === 'string' ? { name: found } : found;
          leads.set(lead.name, { ...lead, sources: unique([...(leads.get(lead.name)?.sources ?? []), source]) });
        }
      }
    } catch (error) {
      if (signal?.aborted) return leads;
      if (!(error instanceof LabError)) throw error;
      failures.push(`${doing} failed: ${error.message}`);
    }
  }
  if (failures.length === sources.length && leads.size === 0)
    throw new LabError(['No source of servers could be read.', ...failures].join('\n'));
  for (const failure of failures) onWarning(failure);
  return leads;
}
