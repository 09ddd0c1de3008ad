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

/** All that a benchmarked server inherits: a sandbox's folders, and who and where the user is. */
export function serverEnvironment({
  TERM: _,
  MCP_LAB_RUN: __,
  ...sandbox
}: Record<string, string>): Record<string, string> {
  const inherited = ['USER', 'SHELL', 'LANG', 'LC_ALL', 'TZ'].flatMap((name) =>
    process.env[name] ? [[name, process.env[name]]] : [],
  );
  return { ...sandbox, ...Object.fromEntries(inherited) };
}

/** What a client passes to a server that it starts, and what `npx` or `uvx` needs to reach its registry. */
const USER_VARIABLES = new RegExp(
  `^(${[
    'PATH|HOME|USER|LOGNAME|SHELL|TERM|LANG|LC_ALL|TZ|TMPDIR',
    'PATHEXT|SystemRoot|SystemDrive|ComSpec|windir|USERPROFILE|USERNAME|APPDATA|LOCALAPPDATA|TEMP|TMP|PROGRAMFILES',
    '(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE',
    'npm_config_(registry|cache|userconfig)|(UV|PIP)_INDEX_URL',
  ].join('|')})$`,
  'i',
);

export function userEnvironment(): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => USER_VARIABLES.test(name));
  return Object.fromEntries(kept.map(([name, value = '']) => [WINDOWS ? name.toUpperCase() : name, value]));
}
