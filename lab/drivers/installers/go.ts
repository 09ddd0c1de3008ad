import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDir } from '../../system/folders.ts';
import { EXECUTABLE_SUFFIX } from '../../system/programs.ts';
import { type Installer, runTool } from './installer.ts';

const toolchain = { program: 'go', remedy: 'Install Go: https://go.dev/dl/' };
const HOST = 'host.go';

function run(args: string[], cwd: string, signal: AbortSignal | undefined): Promise<string> {
  const root = join(cacheDir(), 'go');
  // Go keeps its copy of the checksum database under GOPATH, wherever the modules are.
  const caches = { GOPATH: root, GOMODCACHE: join(root, 'mod'), GOCACHE: join(root, 'build') };
  return runTool(toolchain, args, {
    cwd,
    signal,
    env: { ...process.env, ...caches, GOFLAGS: '-modcacherw -mod=mod', GOWORK: 'off', CGO_ENABLED: '0' },
  });
}

/** Builds the driver's `host.go` against one version of a module. */
export const go: Installer = {
  toolchain,
  resolve: async (name, tag, signal) =>
    (await run(['list', '-m', '-f', '{{.Version}}', `${name}@${tag}`], cacheDir(), signal)).trim().slice(1),
  async versions(name, signal) {
    const [, ...tags] = (await run(['list', '-m', '-versions', name], cacheDir(), signal)).trim().split(' ');
    return tags.map((tag) => tag.slice(1));
  },
  variant: (_install, source) => readFileSync(join(source, HOST), 'utf8'),
  async install({ name, version, source, signal }, folder) {
    copyFileSync(join(source, HOST), join(folder, HOST));
    await run(['mod', 'init', 'host'], folder, signal);
    await run(['get', `${name}@v${version}`], folder, signal);
    await run(['build', '-trimpath', '-buildvcs=false', '-o', `host${EXECUTABLE_SUFFIX}`, '.'], folder, signal);
  },
};
