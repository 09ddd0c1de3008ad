import { fingerprinted } from '../../fixture-server/protocol/secrets.ts';
import { escapeRegExp } from '../util/text.ts';

/** What must not be published, each with the word that stands for it. */
export interface Private {
  paths: [path: string, standIn: string][];
  secrets: string[];
  /** Replaced only as a whole word. */
  userName?: string | undefined;
}

const KEY_SHAPES = /\b(?:sk-[\w-]{20,}|gh[pousr]_\w{30,}|AIza[\w-]{30,})/g;

/** A path as it appears bare, inside JSON, inside JSON within JSON, in a file URL, and as the name of a folder. */
function spellings(path: string): string[] {
  const quoted = (text: string): string => JSON.stringify(text).slice(1, -1);
  const forward = path.replaceAll('\\', '/');
  return [
    path,
    quoted(path),
    quoted(quoted(path)),
    forward,
    forward.replaceAll('/', '\\/'),
    encodeURI(forward),
    path.replace(/[^a-z0-9]/gi, '-'),
  ];
}

/** Gives a function that takes the private things out of any text. JSON text stays JSON. */
export function redactor({ paths, secrets, userName }: Private): (text: string) => string {
  // A path such as "/" or "C:\" says nothing about anyone, and is part of too much else.
  const standIns = new Map(
    paths.filter(([path]) => path.length > 3).flatMap(([path, word]) => spellings(path).map((each) => [each, word])),
  );
  const longestFirst = [...standIns.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  // The bounds keep "/tools" out of "notifications/tools/list_changed", and "/root" out of "/roots".
  const start = String.raw`(?:(?<![\p{L}\p{N}_#])|(?<=\\[nrt]))`;
  const end = String.raw`(?![\p{L}\p{N}_])`;
  const pathPattern = new RegExp(`${start}(?<!(?<!file):/)(?:${longestFirst.join('|') || '(?!)'})${end}`, 'gu');
  const namePattern = new RegExp(
    `${start}(?<!\\\\)${userName ? escapeRegExp(userName) : '(?!)'}${end}(?!\\\\*":)`,
    'gu',
  );
  return (text) =>
    secrets
      .reduce((rest, secret) => rest.replaceAll(secret, '<secret>'), fingerprinted(text))
      .replace(KEY_SHAPES, '<secret>')
      .replace(pathPattern, (path) => standIns.get(path) as string)
      .replace(namePattern, '<user>');
}

/** A secret is kept out of results. Any other variable is a setting, and sets one client apart from another. */
export function holdsSecret(variable: string): boolean {
  return /key|token|secret|pass|auth|credential|cookie/i.test(variable);
}
