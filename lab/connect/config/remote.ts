import { win32 } from 'node:path';
import type { RemoteTarget } from '../target.ts';
import type { Field } from './field.ts';

/** A remote server whose variables are still to be filled in. */
export interface Remote {
  type: RemoteTarget['type'];
  url: Field;
  headers: [name: string, field: Field][];
}

/** A header for which `fill` yields nothing is not sent. */
export function remoteTarget(
  remote: Remote,
  overrides: Record<string, string>,
  fill: (field: Field) => string | undefined,
): RemoteTarget {
  const url = fill(remote.url)?.trim() ?? '';
  const socket = /^(unix|pipe|wss?):/i.exec(url)?.[0];
  if (socket)
    throw remote.url.refusal(`the lab cannot connect to a ${socket}// address. It needs http:// or https://.`);
  if (!/^https?:\/\/\S+$/i.test(url) || !URL.canParse(url))
    throw remote.url.refusal('is not a URL that starts with http:// or https://.');

  const overridden = Object.keys(overrides).map((name) => name.toLowerCase());
  const headers = new Map<string, [string, string]>();
  for (const [name, field] of remote.headers) {
    const key = name.toLowerCase();
    const value = overridden.includes(key) ? undefined : fill(field)?.trim();
    if (value === undefined) continue;
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw field.refusal('is not the name of a header.');
    if (/[^\t -~\x80-\xff]/.test(value)) throw field.refusal('holds a character that a header cannot carry.');
    if ((headers.get(key)?.[1] ?? value) !== value)
      throw field.refusal(`the header ${name} has two values. Remove one.`);
    headers.set(key, [name, value]);
  }
  return { type: remote.type, url, headers: { ...Object.fromEntries(headers.values()), ...overrides } };
}

const BRIDGE = /^mcp-remote(@.*|\.cmd)?$/;
const RUNNER = /^(-.*|(npx|bunx|pnpx|npm|pnpm|yarn|bun)(\.cmd|\.exe)?|dlx|exec|x)$/;
const SWITCH = /^--(allow-http|debug|silent|enable-proxy)$/;

/** The server behind `npx mcp-remote URL --header K:V`, or undefined for any other command. */
export function behindBridge(words: Field[]): Remote | undefined {
  const names = words.map((word) => win32.basename(word.text()));
  const at = names.findLastIndex(
    (name, index) => BRIDGE.test(name) && names.slice(0, index).every((each) => RUNNER.test(each) || BRIDGE.test(each)),
  );
  const [bridge, ...rest] = at === -1 ? [] : words.slice(at);
  if (!bridge) return undefined;
  const remote: Omit<Remote, 'url'> = { type: 'auto', headers: [] };
  let url: Field | undefined;
  for (let word = rest.shift(); word; word = rest.shift()) {
    const [, option, attached] = /^(--[\w-]+)(?:=(.*))?$/s.exec(word.text()) ?? [];
    if (!option && !word.text().startsWith('-')) url ??= word;
    if (!option || SWITCH.test(option)) continue;
    let value: Field | undefined;
    if (attached !== undefined) value = word.holding(attached);
    else if (!rest[0]?.text().startsWith('--')) value = rest.shift();
    if (option === '--header') {
      const [, name, content] = /^([\w-]+)\s*:(.*)$/s.exec(value?.text() ?? '') ?? [];
      if (!value || !name) throw word.refusal('--header must be followed by NAME:VALUE.');
      remote.headers.push([name, value.holding(content)]);
    } else if (option === '--transport') {
      const only = /^(sse|http)-only$/.exec(value?.text() ?? '')?.[1] as 'sse' | 'http' | undefined;
      remote.type = only ?? 'auto';
    } else word.warn(`mcp-remote's ${option} was left out.`);
  }
  if (!url) throw bridge.refusal('mcp-remote is given no URL.');
  bridge.warn('mcp-remote is only a bridge, so the lab connects to the server behind it.');
  return { ...remote, url };
}
