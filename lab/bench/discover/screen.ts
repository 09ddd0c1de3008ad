// What can be told of a candidate without installing it.
import { asObject, asString, dig, type JsonObject } from '../../../fixture-server/protocol/json.ts';
import { clip } from '../../util/text.ts';
import type { GitHub } from './github.ts';
import type { Lead } from './leads.ts';
import { allowsEvaluation, licenceOf } from './licence.ts';
import { packageName, packageVersion, repositoryOf } from './names.ts';
import { latestManifest, type RegistryRelease } from './registry.ts';
import { manifestAt, OFFICIAL, repositoryLicence } from './repositories.ts';

/** Only the project itself can publish under this name. */
const REFERENCE = '@modelcontextprotocol/server-';
const PRIVILEGED =
  /(?<![\w.-])(?:g?sudo|doas|pkexec|runas|su|(?:apt|apt-get|dnf|yum|zypper|apk)(?: +-\S+)* +(?:install|add))(?:\.exe)?(?![\w./-])/i;

export interface CandidatePackage extends RegistryRelease {
  manifest: JsonObject;
}

async function published(name: string, signal: AbortSignal | undefined): Promise<CandidatePackage | string> {
  const manifest = await latestManifest(name, signal);
  if (!manifest) return `There is no npm package: the registry does not have ${name}.`;
  const version = packageVersion(manifest.version);
  return version ? { name, version, manifest } : `The latest version of ${name} is not a version number.`;
}

/** The package that a lead stands for, or in words why there is none. */
export async function packageOf(lead: Lead, github: GitHub, signal?: AbortSignal): Promise<CandidatePackage | string> {
  if (lead.version) return published(lead.name, signal);
  const { manifest, names } = await manifestAt(github, lead.name);
  if (manifest === undefined) return 'There is no npm package: it has no package.json that can be read.';
  const name = packageName(dig(manifest, 'name'));
  if (!name) return 'There is no npm package: its package.json gives no valid name.';
  const found = await published(name, signal);
  // Some releases of the reference servers name no repository.
  if (typeof found === 'string' || (names.includes(OFFICIAL) && name.startsWith(REFERENCE))) return found;
  return names.includes(repositoryOf(found.manifest) ?? '')
    ? found
    : `There is no npm package: ${name} on npm does not point back to this repository.`;
}

export function manifestRejection({ bin, scripts }: JsonObject): string | undefined {
  if (!asString(bin) && Object.keys(asObject(bin)).length === 0)
    return 'It has no "bin", so there is no program to start.';
  for (const script of ['preinstall', 'install', 'postinstall']) {
    const command = PRIVILEGED.exec(asString(dig(scripts, script)) ?? '')?.[0];
    if (command) return `Its ${script} script needs privileges: it runs "${clip(command, 60)}".`;
  }
  return undefined;
}

/** The licence, and any reason not to try the package. */
export async function screen(
  { name, manifest }: CandidatePackage,
  github: GitHub,
): Promise<{ licence: string | null; rejection: string | undefined }> {
  let named = licenceOf(manifest);
  const rejection = manifestRejection(manifest);
  const inFile = /^SEE LICEN[CS]E IN /i.test(named ?? '');
  const isReference = inFile && name.startsWith(REFERENCE);
  const repository = repositoryOf(manifest);
  if (inFile && repository && !isReference && !rejection)
    named = (await repositoryLicence(github, repository)) ?? named;
  const licence = named ? clip(named, 100) : null;
  if (rejection || isReference || allowsEvaluation(named ?? '')) return { licence, rejection };
  return {
    licence,
    rejection: licence ? `Its licence, "${licence}", is not known to allow evaluation.` : 'It names no licence.',
  };
}
