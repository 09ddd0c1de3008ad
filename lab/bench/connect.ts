// The connection, as a step of its own.

import { type ServerConnection, toolsOf } from '../connect/connection.ts';
import { lastWords } from '../connect/process.ts';
import type { ServerTool } from '../connect/tool.ts';
import { type Exchange, textOf } from '../connect/wire/exchange.ts';
import type { SdkSession } from '../connect/wire/session.ts';
import type { BenchResult } from './record.ts';

export const CONNECT_MS = 10_000;

export interface ConnectionResult {
  status: BenchResult['connect_status'];
  /** From the spawn to the end of the tool list. */
  ms: number | null;
  reason?: string;
  session: SdkSession;
  tools: ServerTool[];
}

const CREDENTIAL =
  /api[ _-]?key|access[ _-]?key|[A-Z]_(key|token|secret)\b|(?<!unexpected )\btoken\b|\bcredentials?\b|\bpassword\b/i;
const LACKING =
  /required|requires|missing|not (set|found|provided|configured|defined)|must (be )?(set|provide)|please (set|provide)|\bno (\w+ )?(api|key|token|credential)|invalid|expired|incorrect|rejected/i;
const REFUSED =
  /unauthori[sz]ed|unauthenticated|not authenticated|authentication (is )?(required|failed)|\b(HTTP|status|error):? 401\b/i;

/** The line in which a server says that it wants a key, or will not take the one that it has. */
export function lineAboutAuth(text: string, keyName?: string): string | undefined {
  return text.split('\n').findLast((line) => {
    if (/^\s+(at |File ")|(Syntax|Import|ModuleNotFound)Error|Cannot find (module|package)/.test(line)) return false;
    return (
      REFUSED.test(line) ||
      ((CREDENTIAL.test(line) || (keyName !== undefined && line.includes(keyName))) && LACKING.test(line)) ||
      /^KeyError: '\w*(KEY|TOKEN)'/.test(line)
    );
  });
}

export async function connect(
  server: ServerConnection,
  key: { name: string | undefined; given: boolean },
): Promise<ConnectionResult> {
  const attempts = await server.survey(false);
  const { session, tools } =
    attempts.find((each) => each.session.connected) ?? (attempts[0] as (typeof attempts)[number]);
  const pages = tools?.pages ?? [];
  const ms = Math.round(pages.reduce((sum, page) => sum + page.ms, session.opening.ms));
  if (tools && !tools.cut && ms <= CONNECT_MS) return { status: 'ready', ms, session, tools: toolsOf(tools) };

  const last: Exchange = pages.at(-1) ?? session.opening;
  const failed = (status: ConnectionResult['status'], reason: string): ConnectionResult => ({
    status,
    ms: null,
    reason: reason.trim(),
    session,
    tools: [],
  });
  const auth = lineAboutAuth(`${session.stderr}\n${last.end === 'error' ? textOf(last) : ''}`, key.name);
  // A server that is still running may only have warned of a key that it can do without.
  const mayBeWarning = last.end === 'silent' && !(key.name && auth?.includes(key.name));
  if (auth && !mayBeWarning && (!tools || tools.cut)) return failed(key.given ? 'auth_invalid' : 'auth_required', auth);
  if (last.end === 'silent' || ms > CONNECT_MS)
    return failed('timeout', `No tool list came in ${CONNECT_MS / 1000} s. ${lastWords(session.stderr)}`);
  if (session.sdkError) return failed('error', `The official SDK refuses its answer: ${session.sdkError}`);
  if (last.end === 'result') return failed('error', 'Its tool list is malformed, or has no end.');
  return failed(
    'error',
    `${last.detail ?? `${last.method} failed:`} ${last.end === 'error' ? textOf(last) : lastWords(session.stderr)}`,
  );
}
