// What every command that connects to a user's own server is told about it.

import { openBrowser } from '../system/open-browser.ts';
import { Workspace } from '../system/workspace.ts';
import { UsageError } from '../util/errors.ts';
import { checkTimeout } from '../util/numbers.ts';
import { ServerConnection } from './connection.ts';
import { asUserRunsIt, nameServer, type ServerOptions } from './naming.ts';
import { Secrets } from './secrets.ts';

export interface AccessOptions extends ServerOptions {
  /** Signs in with OAuth, in the user's browser, if the server asks for it. */
  login?: boolean | undefined;
  clientId?: string | undefined;
  /** Told the address of the login page. By default it is opened in the user's browser. */
  onLogin?: ((url: string) => void) | undefined;
  /** How long one answer may take. Connecting may take half as long again. By default 10. */
  timeoutSeconds?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Gives `work` a connection to the server, and leaves nothing of it running. It may last `totalTimeouts` times the timeout. */
export async function withConnection<T>(
  options: AccessOptions,
  work: (connection: ServerConnection) => Promise<T>,
  totalTimeouts = Infinity,
): Promise<T> {
  const {
    login,
    clientId,
    onLogin = openBrowser,
    timeoutSeconds = 10,
    signal = new AbortController().signal,
  } = options;
  checkTimeout(timeoutSeconds, 3600);
  if (clientId !== undefined && !login) throw new UsageError('--client-id goes with --login.');
  const named = nameServer(options);
  if (login && named.target.type === 'stdio')
    throw new UsageError('--login is for a server on HTTP. One on stdio takes --env.');
  const target = asUserRunsIt(named.target);
  const workspace = new Workspace();
  const connection = new ServerConnection({
    target,
    secrets: new Secrets(named, target.type === 'stdio' ? target.env : {}),
    workspace,
    signal,
    answerMs: timeoutSeconds * 1000,
    totalMs: timeoutSeconds * 1000 * totalTimeouts,
    connectMs: timeoutSeconds * 1500,
    login: login ? { clientId, open: onLogin } : undefined,
  });
  try {
    return await work(connection);
  } finally {
    await connection.close();
    await workspace.close();
  }
}
