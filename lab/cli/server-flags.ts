import type { AccessOptions } from '../connect/access.ts';
import type { Mode } from '../connect/safety.ts';
import { note, warn } from '../report/terminal.ts';
import { openBrowser } from '../system/open-browser.ts';
import { UsageError } from '../util/errors.ts';
import { interruption } from './interrupt.ts';
import { variablesOf } from './variables.ts';

export interface ServerFlags {
  stdio?: string;
  config?: string;
  server?: string;
  header?: string[];
  env?: string[];
  login?: boolean;
  clientId?: string;
  lookOnly?: boolean;
  owner?: boolean;
  runUnlabeled?: boolean;
  timeout?: number;
}

/** The message repeats nothing of what was typed, which may be all secret. */
function header(text: string): [string, string] {
  const [, name, value] = /^\s*([\w-]+)\s*[:=]\s*(.*?)\s*$/s.exec(text) ?? [];
  if (!name || !value)
    throw new UsageError("--header takes 'NAME: VALUE'. If the value is a variable, see that it is set.");
  return [name, value];
}

export function accessOf(url: string | undefined, flags: ServerFlags): AccessOptions & { mode: Mode } {
  const { stdio, config, server, login, clientId } = flags;
  return {
    url,
    stdio,
    config,
    server,
    login,
    clientId,
    headers: Object.fromEntries((flags.header ?? []).map(header)),
    env: variablesOf(flags.env),
    mode: flags.lookOnly ? 'look-only' : flags.owner ? 'owner' : flags.runUnlabeled ? 'run-unlabeled' : 'default',
    timeoutSeconds: flags.timeout,
    signal: interruption(),
    onWarning: warn,
    onLogin(address) {
      note(`Sign in at ${address}`);
      openBrowser(address);
    },
  };
}
