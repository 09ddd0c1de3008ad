import { DEFAULT_PROFILE } from '../drivers/load.ts';
import type { Summary } from '../store/result.ts';
import { shellWord } from '../util/text.ts';
import { isLocalBuild } from '../util/versions.ts';

/** Whether the lab itself has the client's driver or script, and the case. */
export interface BuiltIn {
  client: boolean;
  case: boolean;
}

/** The command that runs a result's test again. A word in capitals is one that only its first runner knows. */
export function repeatCommand(
  { client, profile, case: id, transport, model, operator }: Summary,
  builtIn: BuiltIn,
): string {
  const which = [...(builtIn.case ? [] : ['--cases', 'DIR']), '--case', id, '--transport', transport];
  if (operator) {
    const tunnel = operator.plan === undefined ? [] : ['--port', 'PORT', '--public-url', 'URL'];
    return ['mcp-lab', 'operate', builtIn.client ? client.id : 'other', ...which, ...tunnel].map(shellWord).join(' ');
  }
  const named = `${client.id}@${client.version}`;
  const driven = isLocalBuild(client.version) ? ['--client', client.id, '--client-path', 'PATH'] : ['--client', named];
  return [
    ...['mcp-lab', 'run', ...(builtIn.client ? driven : ['--command', 'COMMAND', '--name', named])],
    ...(profile === DEFAULT_PROFILE ? [] : ['--profile', profile]),
    ...which,
    ...(model.mode === 'live' ? ['--model', 'live'] : []),
  ]
    .map(shellWord)
    .join(' ');
}
