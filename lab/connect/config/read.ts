import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { asString } from '../../../fixture-server/protocol/json.ts';
import type { NamedTarget } from '../target.ts';
import { choose, entriesIn } from './entries.ts';
import { hostTarget } from './host-entry.ts';
import { registryServer, registryTarget, waysIn } from './registry.ts';
import { readSource } from './source.ts';
import { Values } from './values.ts';

const IN_PROJECT =
  /[\\/](\.(vscode|cursor|gemini|codex|zed|roo|windsurf|opencode|continue([\\/]mcpServers)?)[\\/][^\\/]+|\.mcp\.json|(?<!\.config.opencode.)opencode\.jsonc?)$/;

/** The project that a host would have open. A file in the home folder serves whichever one the user is in. */
function projectOf(file: string): string | undefined {
  const path = resolve(file);
  const at = path.search(IN_PROJECT);
  if (at === -1) return undefined;
  const project = resolve(path.slice(0, at + 1));
  return project === homedir() ? process.cwd() : project;
}

/**
 * One server from a host's configuration or the registry's server.json. `given` and `headers` are the user's own, and
 * come before what the file and the environment say.
 * @throws UsageError with the file, line, field and cause.
 */
export function readServerConfig(
  file: string,
  options: {
    server?: string | undefined;
    given?: Record<string, string> | undefined;
    headers?: Record<string, string> | undefined;
    onWarning?: ((message: string) => void) | undefined;
  } = {},
): NamedTarget {
  const { server, given = {}, headers = {}, onWarning } = options;
  const said = new Set<string>();
  const root = readSource(file, (message) => {
    if (!said.has(message)) onWarning?.(message);
    said.add(message);
  });
  const described = registryServer(root);
  const title = asString(described?.get('name')?.value);
  const entry = choose(root, described ? waysIn(described) : entriesIn(root), server === title ? undefined : server);
  const project = entry.project && existsSync(entry.project) ? entry.project : projectOf(file);
  const values = new Values(root, project ?? dirname(resolve(file)), given);
  const target = described
    ? registryTarget(entry.field, values, headers)
    : hostTarget(entry.field, values, headers, project);
  return { target, name: title ?? entry.name, secrets: [...values.secrets] };
}
