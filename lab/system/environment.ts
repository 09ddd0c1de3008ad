import { join } from 'node:path';
import { WINDOWS } from './platform.ts';

/** All that a client inherits of the caller's environment, with its own home and temporary folder. */
export function isolatedEnvironment(home: string, temp: string): Record<string, string> {
  const inherited = WINDOWS ? ['PATH', 'PATHEXT', 'SystemRoot', 'SystemDrive', 'ComSpec', 'windir'] : ['PATH'];
  const folders: Record<string, string> = WINDOWS
    ? { USERPROFILE: home, APPDATA: join(home, 'Roaming'), LOCALAPPDATA: join(home, 'Local'), TEMP: temp, TMP: temp }
    : { TMPDIR: temp };
  const kept = inherited.map((name) => [name, process.env[name] ?? '']);
  return { ...Object.fromEntries(kept), ...folders, HOME: home, TERM: 'dumb', LANG: 'C.UTF-8' };
}

/** The user's variables whose names match, in any case. */
function variablesNamed(...patterns: string[]): Record<string, string> {
  const wanted = new RegExp(`^(${patterns.join('|')})$`, 'i');
  const kept = Object.entries(process.env).filter(([name]) => wanted.test(name));
  return Object.fromEntries(kept.map(([name, value = '']) => [WINDOWS ? name.toUpperCase() : name, value]));
}

/** All that a benchmarked server inherits: a sandbox's folders, and who and where the user is. */
export function serverEnvironment(sandbox: Record<string, string>): Record<string, string> {
  const { TERM: _terminal, MCP_LAB_RUN: _runTag, ...env } = sandbox;
  for (const name of ['USER', 'SHELL', 'LANG', 'LC_ALL', 'TZ']) {
    const value = process.env[name];
    if (value) env[name] = value;
  }
  return env;
}

const PROXIES_AND_CERTIFICATES = '(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE';

/** What an installer needs of the user's environment to reach its registry. */
export function registryEnvironment(): Record<string, string> {
  return variablesNamed(PROXIES_AND_CERTIFICATES, 'PIP_(INDEX_URL|CERT)');
}

/** What a client passes to a server that it starts, and what `npx` or `uvx` needs to reach its registry. */
export function userEnvironment(): Record<string, string> {
  return variablesNamed(
    'PATH|HOME|USER|LOGNAME|SHELL|TERM|LANG|LC_ALL|TZ|TMPDIR',
    'PATHEXT|SystemRoot|SystemDrive|ComSpec|windir|USERPROFILE|USERNAME|APPDATA|LOCALAPPDATA|TEMP|TMP|PROGRAMFILES',
    PROXIES_AND_CERTIFICATES,
    'npm_config_(registry|cache|userconfig)|(UV|PIP)_INDEX_URL',
  );
}
