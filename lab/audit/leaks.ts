// What an error message gives away about the server.
import type { Secrets } from '../connect/secrets.ts';
import { MESSAGE_CHARACTERS } from '../recording/reduce.ts';
import { credentialsIn } from './credentials.ts';

export interface Leak {
  kind: 'credential' | 'path' | 'stack-trace';
  what: string;
  /** As found, with JSON's escapes undone. For a credential, the secret alone. */
  value: string;
}

/** Different values of one kind. Each is compared with all that the caller knows. */
const MOST = 500;

const TRACES: [what: string, pattern: RegExp][] = [
  ['a Python', /\bFile "[^"\n]{1,300}", line \d+, in [\w<][\w>.]{0,100}|Traceback \(most recent call last\):/],
  [
    'a Java',
    /\bat [\w$./<>]{3,300}\((?:[\w$]{1,100}\.(?:java|kt|scala|groovy|clj):\d+|Native Method|Unknown Source)\)/,
  ],
  [
    'a .NET',
    /\bat [\w.`<>+[\]]{3,300}\([^()\n]{0,300}\) in [^\n]{1,300}:line \d+|(?<=\n {3})at [A-Z]\w{0,99}\.[\w.`<>+]{3,300}\([^()\n]{0,300}\)/,
  ],
  [
    'a Node.js',
    /(?<=\n[ \t]{0,16}|^[ \t]{0,16}| {2})at (?:[^\s()]{1,200}(?: [^\s()]{1,100}){0,3} \()?(?:file:|node:|[A-Za-z]:\\|\/|[\w./-]{1,200}\.[cm]?[jt]sx?(?=:))[^\n()]{0,300}?:\d+:\d+\)?|\bat [\w$.<>]{1,200} \([^\s()]{1,300}\.[cm]?[jt]sx?:\d+:\d+\)/,
  ],
  ['a Go', /\bgoroutine \d+ \[[\w ,]{1,50}\]:|(?<=\t)\S{1,300}\.go:\d+ \+0x[\da-f]+/],
  ['a Ruby', /(?<![\w./-])[\w./-]{1,300}\.rb:\d+:in [`'][^'\n]{1,200}'/],
  ['a Rust', /\bpanicked at [^\n]{0,300}?\.rs:\d+:\d+|\bstack backtrace:\s{1,20}0: /],
  ['a PHP', /#\d{1,4} \S{1,300}\.php\(\d+\): /],
];

const PATH =
  /(?:\bfile:\/\/(?=\/)|(?<![\w.~/\\#}\])*>%@+-]))(?:\/?[A-Za-z]:[\\/](?![\\/])|\/(?=[\w.]))[^\s"'`<>|,;:()[\]{}*?]{2,1000}/g;
/** No API has these at its top. */
const SYSTEM_ROOT = /^\/(?:Users|root|var|usr|opt|etc|tmp|srv|mnt|nix|proc|Volumes|Library|Applications)\/./;
/** An API or a JSON pointer may have these too. */
const USUAL_ROOT = /^\/(?:home|app|data|private|workspaces?|code|src|build|work|run|lib)\/./;
/** The same on every machine. */
const COMMON = /^\/(?:dev\/|(?:usr\/)?bin\/[\w.-]+$|etc\/hosts$|path\/to\/)|\/(?:username|you|your[\w-]*|example)\//i;
const ABOUT_FILES =
  /\b(?:ENOENT|EACCES|EISDIR|ENOTDIR|EEXIST|EPERM|Errno|no such file|directory|Cannot find module)\b/i;
const AS_ROUTE =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|[Rr]oute|[Ee]ndpoint|[Uu]rl|URL|pointer|instancePath)|e\.g\.|[Ee]xample|such as|\blike)\W{1,4}$/;

/** Undoes JSON's escapes, twice for JSON inside JSON. A Windows path that is not escaped stays as it is. */
function unescaped(text: string): string {
  const once = (from: string): string =>
    from.replace(/\b[A-Za-z]:\\(?![\\"]|n\s)[^"'\n]{0,260}|\\(?:["\\/nrt]|u[\da-fA-F]{4})/g, (found) =>
      found.startsWith('\\') ? JSON.parse(`"${found}"`) : found,
    );
  return once(once(text));
}

/** One spelling for a path, however it was written. */
function comparable(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replaceAll('%20', ' ')
    .replace(/^file:\/\//, '')
    .replace(/^\/(?=[a-z]:)|^\/private(?=\/(?:tmp|var)\/)/i, '')
    .replace(/\/$/, '')
    .toLowerCase();
}

function isServerPath(path: string, before: string, after: string): boolean {
  const plain = path.replace(/^file:\/\//, '').replaceAll('\\', '/');
  if (COMMON.test(plain) || AS_ROUTE.test(before)) return false;
  if (/^(?:file:|\/?[A-Za-z]:)/.test(path) || SYSTEM_ROOT.test(plain)) return true;
  if (plain.lastIndexOf('/') === 0) return false;
  if (/\/(?:node_modules|site-packages)\//.test(plain) || ABOUT_FILES.test(before + after)) return true;
  const isFile = /\.[a-z]\w{0,7}$|\/\.\w/.test(plain);
  if (isFile && /^(?::\d|", line|\(\d)/.test(after)) return true;
  return USUAL_ROOT.test(plain) && (isFile || /^\/home\/[^/]+\/./.test(plain));
}

/** Whether a path is one that the caller knows, lies under one, or is where a relative one of theirs leads. */
function knowerOf(known: string[]): (path: string) => boolean {
  const values = (text: string): string[] =>
    [...text.matchAll(/"([^"]{0,1000})"(:?)/g)].flatMap(([, each, isKey]) => (isKey ? [] : [each as string]));
  const texts = known.flatMap((text) => [text, ...values(text)]).filter(({ length }) => length <= 1000);
  const folders = new Set([...texts, ...known.flatMap((text) => text.match(PATH) ?? [])].map(comparable));
  const relatives = texts.map(comparable).filter((text) => !/^(?:\/|[a-z]:)/.test(text));
  // A path is cut at a space, and an error may be about a folder on the way.
  const firsts = new Set(relatives.map((text) => text.replace(/^(?:(?:\.{1,2}|~)\/)+/, '').split(/[/ ]/)[0]));
  const wholes = new Set(relatives.flatMap((text) => text.split('/').map((part) => part.split(' ')[0])));
  const all = comparable(known.join('\n'));
  return (path) => {
    const parts = comparable(path).split('/');
    const under = parts.some((_, at) => at > 0 && folders.has(parts.slice(0, at + 1).join('/')));
    const resolved = parts.some(
      (part, at) => at > 0 && firsts.has(part) && parts.slice(at).every((each) => wholes.has(each)),
    );
    return under || resolved || all.includes(parts.join('/'));
  };
}

function pathsIn(text: string, known: string[]): string[] {
  const paths = new Set<string>();
  for (const { 0: found, index } of text.matchAll(PATH)) {
    const [path, end] = [found.replace(/[.!\\]{1,9}$/, ''), index + found.length];
    if (isServerPath(path, text.slice(Math.max(0, index - 60), index), text.slice(end, end + 40))) paths.add(path);
    if (paths.size === MOST) break;
  }
  const isKnown = knowerOf(paths.size > 0 ? known : []);
  return [...paths].filter((path) => !isKnown(path));
}

/** `text` is an error message. `known` is what the caller itself sent or was rightly shown, and so is no leak. */
export async function leaksIn(text: string, known: string[]): Promise<Leak[]> {
  const [message, given] = [unescaped(text), known.map(unescaped)];
  const isNew = ({ value }: Leak): boolean => ![...known, ...given].some((each) => each.includes(value));
  const credentials = new Map<string, Leak>();
  for (const { what, value } of await credentialsIn(message))
    if (credentials.size < MOST && !credentials.has(value)) credentials.set(value, { kind: 'credential', what, value });
  const traces = TRACES.flatMap(([language, pattern]): Leak[] => {
    const value = pattern.exec(message)?.[0];
    return value ? [{ kind: 'stack-trace', what: `${language} stack trace`, value }] : [];
  });
  const paths = pathsIn(message, given).map((value): Leak => ({ kind: 'path', what: 'a path on the server', value }));
  return [...[...credentials.values(), ...traces].filter(isNew), ...paths];
}

/** Keeps the credentials that a text holds out of the report. */
export async function maskCredentialsIn(text: string, secrets: Secrets): Promise<void> {
  const leaks = await leaksIn(text.slice(0, MESSAGE_CHARACTERS), []);
  secrets.hide(...leaks.filter(({ kind }) => kind === 'credential').map(({ value }) => value));
}
