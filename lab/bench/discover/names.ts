// Strangers wrote these names, and they go into command lines and addresses.
import semver from 'semver';
import { asString, dig } from '../../../fixture-server/protocol/json.ts';

export const NPM_NAME = /^(@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*$/i;

/** npm takes such a name or version for a file on this machine. */
const ARCHIVE = /\.(tgz|tar|tar.gz)$/i;

export function packageName(value: unknown): string | undefined {
  const name = asString(value) ?? '';
  const sound = name.length <= 214 && NPM_NAME.test(name);
  return sound && !ARCHIVE.test(name) ? name : undefined;
}

export function packageVersion(value: unknown): string | undefined {
  const version = asString(value) ?? '';
  return /^\d[\w.+-]*$/.test(version) && semver.valid(version) && !ARCHIVE.test(version) ? version : undefined;
}

/** `owner/repo`, in lower case since GitHub ignores it, and then any folder in it. */
export function placeName(value: unknown): string | undefined {
  const [owner = '', repo = '', ...folder] = (asString(value) ?? '').split('/');
  const parts = [owner.toLowerCase(), repo.toLowerCase(), ...folder];
  return parts.every((part) => /^(?!\.+$)[\w.@-]{1,100}$/.test(part)) ? parts.join('/') : undefined;
}

export function repositoryAt(place: string): string {
  return place.split('/', 2).join('/');
}

/** The place that an address on github.com names, in any of the forms that git and browsers use. */
export function placeOfUrl(url: string): string | undefined {
  const path = /^(?:[a-z+]+:\/\/)?(?:git@)?(?:www\.)?github\.com[/:]([^?#]+)/i.exec(url)?.[1] ?? '';
  const [owner, repo = '', view, , ...rest] = path.split('/').filter(Boolean);
  let folder: string[] = [];
  if (view === 'tree') folder = rest;
  if (view === 'blob') folder = rest.slice(0, -1);
  return placeName([owner, repo.replace(/\.git$/, ''), ...folder].join('/'));
}

/** The repository on GitHub that a package says it comes from. */
export function repositoryOf(manifest: unknown): string | undefined {
  const url = asString(dig(manifest, 'repository', 'url') ?? dig(manifest, 'repository')) ?? '';
  const place = placeOfUrl(url.replace(/^(github:|(?=[\w-]+\/))/, 'github.com/'));
  return place && repositoryAt(place);
}
