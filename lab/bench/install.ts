// A fresh install of a server, which sees nothing of the user's but the way to the registry.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asObject, asString, type JsonObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { nodeFor } from '../drivers/installation.ts';
import { MissingToolchain, runTool } from '../drivers/installers/installer.ts';
import { npm } from '../drivers/installers/npm.ts';
import { pypi, python } from '../drivers/installers/pypi.ts';
import type { Sandbox } from '../system/workspace.ts';
import { LabError, messageOf } from '../util/errors.ts';
import type { AdapterSettings } from './adapter.ts';

type Install = AdapterSettings['install'];

export type InstalledServer = { command: string[]; version: string } | { rejected: string };

const ROUTE = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE|PIP_(INDEX_URL|CERT))$/i;
const NPM_ROUTE = ['registry', 'cafile', 'proxy', 'https-proxy', 'strict-ssl'];

/** A failure that says nothing about the package. */
const OUR_FAULT =
  /ENOTFOUND|EAI_AGAIN|ECONN|ETIMEDOUT|ENETUNREACH|ENOSPC|CERT|\bE(401|403|429|5\d\d)\b|NewConnectionError|No space left/;

function route(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value = '']) => (ROUTE.test(name) ? [[name, value]] : [])),
  );
}

async function npmRoute(signal: AbortSignal): Promise<Record<string, string>> {
  const config = asObject(tryParse(await runTool(npm.toolchain, ['config', 'list', '--json'], { signal })));
  const set = NPM_ROUTE.filter((name) => config[name] != null);
  return Object.fromEntries(set.map((name) => [`npm_config_${name.replace('-', '_')}`, String(config[name])]));
}

/** The program that `npx` would run. */
function binOf({ bin, name }: JsonObject, wanted: string | undefined): string | undefined {
  if (typeof bin === 'string') return bin;
  const all = asObject(bin);
  const only = new Set(Object.values(all)).size === 1 ? Object.values(all)[0] : undefined;
  return asString(wanted ? all[wanted] : (only ?? all[basename(String(name))]));
}

async function fromNpm(install: Install, { cwd, env }: Sandbox, signal: AbortSignal): Promise<InstalledServer> {
  const name = install.npm as string;
  const node = await nodeFor(install.node, signal);
  writeFileSync(join(cwd, 'package.json'), '{"private":true}\n');
  // Asking npm to install a tag would not do: it prefers an older release that fits this Node.
  const version = /^\d/.test(install.version) ? install.version : await npm.resolve(name, install.version, signal);
  if (!version) return { rejected: `${name} has no version "${install.version}".` };
  const packages = Object.entries({ ...install.with, [name]: version }).map((each) => each.join('@'));
  const flags = [
    `--ignore-scripts=${!install.scripts}`,
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    '--no-update-notifier',
  ];
  const prefix = dirname(dirname(node));
  const headers = existsSync(join(prefix, 'include', 'node', 'node.h')) ? { npm_config_nodedir: prefix } : undefined;
  const base = {
    ...env,
    ...route(),
    ...(await npmRoute(signal)),
    ...headers,
    npm_config_globalconfig: join(cwd, 'none'),
  };
  await runTool(npm.toolchain, ['install', ...packages, '--prefix', cwd, ...flags], { cwd, signal, base });
  const folder = join(cwd, 'node_modules', name);
  const manifest = asObject(tryParse(readFileSync(join(folder, 'package.json'), 'utf8')));
  const bin = binOf(manifest, install.bin);
  if (!bin || !existsSync(join(folder, bin))) return { rejected: `${name} has no one program to start.` };
  const isScript =
    /\.[cm]?js$/.test(bin) || /^#!.*\bnode\b/.test(readFileSync(join(folder, bin), 'latin1').slice(0, 100));
  return { command: [...(isScript ? [node] : []), join(folder, bin)], version: String(manifest.version) };
}

async function fromPypi(install: Install, { cwd, env }: Sandbox, signal: AbortSignal): Promise<InstalledServer> {
  const name = install.pypi as string;
  const [interpreter = pypi.toolchain.program] = python();
  const options = { cwd, signal, base: { ...env, ...route() } };
  const venv = join(cwd, 'venv');
  await runTool({ ...pypi.toolchain, program: interpreter }, ['-m', 'venv', venv], options).catch((error) => {
    throw new MissingToolchain(`it needs Python's venv module. ${messageOf(error)}`);
  });
  const programs = join(venv, readdirSync(venv).includes('Scripts') ? 'Scripts' : 'bin');
  const pip = { ...pypi.toolchain, program: join(programs, 'pip') };
  const packages = Object.entries({ ...install.with, [name]: install.version }).map((each) =>
    each.join('==').replace(/==latest$/, ''),
  );
  await runTool(
    pip,
    [
      'install',
      '--quiet',
      '--no-input',
      '--disable-pip-version-check',
      ...(install.scripts ? [] : ['--only-binary=:all:']),
      ...packages,
    ],
    options,
  );
  const version = /^Version: (\S+)/m.exec(await runTool(pip, ['show', name], options))?.[1] ?? install.version;
  const program = readdirSync(programs).find((file) => file.replace(/\.exe$/, '') === (install.bin ?? name));
  return program
    ? { command: [join(programs, program)], version }
    : { rejected: `${name} has no program "${install.bin ?? name}".` };
}

/** @throws LabError where it is the lab or its network that failed, which is not the server's rejection. */
export async function installServer(install: Install, sandbox: Sandbox, signal: AbortSignal): Promise<InstalledServer> {
  try {
    return await (install.npm ? fromNpm : fromPypi)(install, sandbox, signal);
  } catch (error) {
    const said = messageOf(error);
    if (error instanceof LabError && !(error instanceof MissingToolchain) && !OUR_FAULT.test(said))
      return { rejected: said };
    throw new LabError(`${install.npm ?? install.pypi} could not be installed: ${said}`);
  }
}
