// From the three ways in which a user names a server to the target itself.
import { parse } from 'shell-quote';
import { userEnvironment } from '../system/environment.ts';
import { SPLITS_LIKE_POSIX } from '../system/programs.ts';
import { webUrl } from '../util/addresses.ts';
import { UsageError } from '../util/errors.ts';
import { shellWord } from '../util/text.ts';
import { readServerConfig } from './config/read.ts';
import { checkStartable } from './process.ts';
import type { NamedTarget, RemoteTarget, Target } from './target.ts';

/** Exactly one of `url`, `stdio` and `config`. */
export interface ServerOptions {
  url?: string | undefined;
  /** A command line, or a program with its arguments. */
  stdio?: string | string[] | undefined;
  /** A client's configuration file, and the name of the server in it. */
  config?: string | undefined;
  server?: string | undefined;
  headers?: Record<string, string> | undefined;
  env?: Record<string, string> | undefined;
  onWarning?: ((message: string) => void) | undefined;
}

/** A plain line needs no shell, which would stand between the lab and the server and add variables of its own. */
export function commandOf(line: string | string[]): string[] | string {
  if ([line].flat().join('').trim() === '') throw new UsageError('--stdio needs a command.');
  if (Array.isArray(line) || !SPLITS_LIKE_POSIX) return line;
  const bare = line.replace(/'[^']*'/g, "''");
  const words = /[$`]|(^|\s)~|^\s*(\w+=|exec\s)|\n/.test(bare) ? [] : parse(line);
  return words.length > 0 && words.every((word) => typeof word === 'string') ? words : line;
}

function remote({ type, url: address, headers }: RemoteTarget): RemoteTarget {
  const url = webUrl(address);
  if (!url)
    throw new UsageError(
      "The server's address must begin with http:// or https://. For a command, use --stdio 'COMMAND'.",
    );
  const basic = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64');
  const all = { ...(url.username || url.password ? { Authorization: `Basic ${basic}` } : {}), ...headers };
  for (const [name, value] of Object.entries(all)) {
    try {
      new Headers([[name, value]]);
    } catch {
      throw new UsageError(`The header "${name.split(/\s/)[0]}" holds a character that HTTP does not allow.`);
    }
  }
  Object.assign(url, { username: '', password: '', hash: '' });
  return { type, url: url.href, headers: all };
}

/** @throws UsageError */
export function nameServer({
  url,
  stdio,
  config,
  server,
  headers = {},
  env = {},
  onWarning,
}: ServerOptions): NamedTarget {
  if ([url, stdio, config].filter((each) => each !== undefined).length !== 1)
    throw new UsageError("Name one server: a URL, --stdio 'COMMAND' or --config FILE.");
  if (server !== undefined && config === undefined) throw new UsageError('--server goes with --config.');
  const direct = (): Target =>
    stdio === undefined
      ? { type: 'auto', url: url as string, headers }
      : { type: 'stdio', command: commandOf(stdio), env };
  const named: NamedTarget =
    config === undefined
      ? { target: direct(), secrets: [] }
      : readServerConfig(config, { server, given: env, headers, onWarning });
  const { target } = named;
  if (target.type === 'stdio' && Object.keys(headers).length > 0)
    throw new UsageError('--header is for a server on HTTP. One on stdio takes --env.');
  if (url !== undefined && Object.keys(env).length > 0)
    throw new UsageError('--env is for a server that the lab starts. One on HTTP takes --header.');
  return target.type === 'stdio' ? named : { ...named, target: remote(target) };
}

/** As a client would start it: with what the user named, and little else of their environment. */
export function asUserRunsIt(target: Target): Target {
  if (target.type !== 'stdio') return { ...target, headers: { ...target.headers } };
  const whole = { ...target, env: { ...userEnvironment(), ...target.env } };
  checkStartable(whole);
  return whole;
}

export function targetInWords(target: Target): string {
  if (target.type !== 'stdio') return target.url;
  return typeof target.command === 'string' ? target.command : target.command.map(shellWord).join(' ');
}
