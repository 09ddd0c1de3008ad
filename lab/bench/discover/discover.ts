// Finds servers, and decides which of them join the benchmark's queue.
import semver from 'semver';
import { runName } from '../../store/result.ts';
import { unique } from '../../util/collections.ts';
import { LabError } from '../../util/errors.ts';
import { checkCount } from '../../util/numbers.ts';
import { openResults, type StoreOptions } from '../../verdicts/open.ts';
import { GitHub, GitHubClosed } from './github.ts';
import { findLeads, type Lead } from './leads.ts';
import { packageVersion } from './names.ts';
import { type Candidate, type Decision, readQueue, storeDecision } from './queue.ts';
import { packageOf, screen } from './screen.ts';

/** Installs a package and connects to it. It throws LabError for the lab's own fault, and then nothing is stored. */
export type TryPackage = (name: string, version: string) => Promise<{ queued: boolean; reason: string }>;

export interface DiscoverOptions extends StoreOptions {
  /** Candidates decided in one run; by default 20. */
  limit?: number | undefined;
  /** Pages of each search; by default 4. */
  pages?: number | undefined;
  /** By default GITHUB_API_URL, or else https://api.github.com. */
  githubUrl?: string | undefined;
  signal?: AbortSignal | undefined;
  onCandidate?: ((candidate: Candidate) => void) | undefined;
}

interface Context {
  github: GitHub;
  leads: Map<string, Lead>;
  /** The latest decisions, under their own names and those of the repositories that lead to them. */
  known: Map<string, Candidate>;
  tryServer: TryPackage;
  signal: AbortSignal | undefined;
}

function remember(known: Context['known'], candidate: Candidate): void {
  for (const name of [candidate.name, ...candidate.repositories]) known.set(name, candidate);
}

/** A search may lag behind the registry, so only a later version is news. */
function isWaiting({ name, version }: Lead, known: Context['known']): boolean {
  const decided = packageVersion(known.get(name)?.version);
  return !known.has(name) || Boolean(version && (!decided || semver.gt(version, decided)));
}

/** `again` is for a package that was decided at this version, and has been found by another way. */
async function decide(lead: Lead, context: Context): Promise<{ decision: Decision; again: boolean }> {
  const { github, leads, known, tryServer, signal } = context;
  const found = await packageOf(lead, github, signal);
  if (typeof found === 'string') {
    const { name, version = null, sources } = lead;
    const rejection = { licence: null, status: 'rejected', reason: found } as const;
    return { decision: { name, version, sources, repositories: [], ...rejection }, again: false };
  }
  const { name, version } = found;
  const earlier = known.get(name);
  const repositories = unique([...(earlier?.repositories ?? []), ...(lead.version ? [] : [lead.name])]);
  const sources = unique([
    ...(earlier?.sources ?? []),
    ...[...repositories, name].flatMap((each) => leads.get(each)?.sources ?? []),
  ]);
  const head = { name, version, sources, repositories };
  if (earlier?.version === version) {
    const { licence, status, reason } = earlier;
    return { decision: { ...head, licence, status, reason }, again: true };
  }
  const { licence, rejection } = await screen(found, github);
  const { queued, reason } = rejection ? { queued: false, reason: rejection } : await tryServer(name, version);
  return { decision: { ...head, licence, status: queued ? 'queued' : 'rejected', reason }, again: false };
}

/**
 * `waiting` counts what was found and is not yet decided. An interrupted run gives what it had decided.
 * @throws LabError where no source can be read, or where the lab's own faults left nothing decided.
 */
export async function discover(
  options: DiscoverOptions,
  tryServer: TryPackage,
): Promise<{ decided: Candidate[]; waiting: number }> {
  const { limit = 20, pages = 4, signal, onCandidate } = options;
  checkCount('--limit', limit);
  checkCount('--pages', pages);
  const { results, onWarning } = openResults(options);
  const url = options.githubUrl ?? (process.env.GITHUB_API_URL || 'https://api.github.com');
  const github = new GitHub({ url, signal, onWarning });
  const known: Context['known'] = new Map();
  for (const candidate of readQueue(results, onWarning)) remember(known, candidate);
  const leads = await findLeads(github, pages, onWarning, signal);

  const run = runName();
  const decided: Candidate[] = [];
  let closed = false;
  let fault: LabError | undefined;
  // Look-ups that decide nothing have an allowance of their own, so they neither starve a run nor make it endless.
  let fruitless = 0;
  for (const lead of leads.values()) {
    if (decided.length >= limit || fruitless >= limit || signal?.aborted) break;
    if (!isWaiting(lead, known) || (closed && !lead.version)) continue;
    const outcome = await decide(lead, { github, leads, known, tryServer, signal }).catch((error) => {
      if (error instanceof LabError || signal?.aborted) return error as LabError;
      throw error;
    });
    // A try that was cut short says nothing about the server.
    if (signal?.aborted) break;
    if (outcome instanceof GitHubClosed && !closed) {
      closed = true;
      onWarning(`The candidates that need GitHub must wait. ${outcome.message}`);
    } else if (outcome instanceof LabError) {
      fruitless++;
      if (outcome instanceof GitHubClosed) continue;
      fault = outcome;
      onWarning(`${lead.name} was not decided: ${outcome.message}`);
    } else {
      const candidate = storeDecision(results, run, outcome.decision);
      remember(known, candidate);
      if (outcome.again) fruitless++;
      else {
        decided.push(candidate);
        onCandidate?.(candidate);
      }
    }
  }
  if (fault && decided.length === 0 && !signal?.aborted)
    throw new LabError(`No candidate could be decided. ${fault.message}`);
  return { decided, waiting: [...leads.values()].filter((lead) => isWaiting(lead, known)).length };
}
