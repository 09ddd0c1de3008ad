// What discovery reads on GitHub.
import { asArray, asString, dig, tryParse } from '../../../fixture-server/protocol/json.ts';
import { LabError } from '../../util/errors.ts';
import type { GitHub } from './github.ts';
import { placeName, placeOfUrl, repositoryAt } from './names.ts';

export const OFFICIAL = 'modelcontextprotocol/servers';

function textOf(file: unknown): string {
  return Buffer.from(asString(dig(file, 'content')) ?? '', 'base64').toString();
}

/** The reference servers, and then the repositories that the list links. */
export async function* officialList(github: GitHub): AsyncGenerator<string> {
  const readme = textOf(await github.get(`repos/${OFFICIAL}/readme`));
  const links = [...readme.matchAll(/\]\(([^()\s]+)/g)].map(([, link = '']) => link);
  const own = links.flatMap((link) => /^(?:\.\/)?(src\/[\w-]+)\/?$/.exec(link)?.[1] ?? []);
  const places = [...own.map((folder) => placeName(`${OFFICIAL}/${folder}`)), ...links.map(placeOfUrl)]
    .filter((place) => place !== undefined)
    // The project's other links are to its SDKs and its own pages, and a whole repository of its is no server.
    .filter((place) => !/^(modelcontextprotocol\/[^/]+$|(orgs|sponsors|topics|apps|user-attachments)\/)/.test(place));
  if (places.length === 0) throw new LabError(`No server was found in the README of ${OFFICIAL}.`);
  yield* places;
}

export async function* searchRepositories(github: GitHub, term: string, pages: number): AsyncGenerator<string> {
  const query = new URLSearchParams({ q: `"${term}" in:name,description,topics,readme`, per_page: '100' });
  for await (const page of github.search(`repositories?${query}`, pages))
    yield* asArray(dig(page, 'items')).flatMap((item) => placeName(dig(item, 'full_name')) ?? []);
}

/** The package.json at a place, and the repository's names: the one asked for, and its present one. */
export async function manifestAt(github: GitHub, place: string): Promise<{ manifest: unknown; names: string[] }> {
  const repository = repositoryAt(place);
  const file = await github.get(`repos/${repository}/contents${place.slice(repository.length)}/package.json`);
  const present = placeOfUrl(asString(dig(file, 'html_url')) ?? '') ?? place;
  return { manifest: tryParse(textOf(file).trim()), names: [repository, repositoryAt(present)] };
}

export async function repositoryLicence(github: GitHub, repository: string): Promise<string | undefined> {
  const id = asString(dig(await github.get(`repos/${repository}`), 'license', 'spdx_id'));
  return id === 'NOASSERTION' ? undefined : id;
}
