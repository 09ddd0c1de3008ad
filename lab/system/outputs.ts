// A place that cannot be written is found before the work, whose report would otherwise be lost at its end.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, LabError, UsageError } from '../util/errors.ts';

/** Why nothing can be made in a folder. It need not be there yet. */
export function obstacleIn(folder: string): string | undefined {
  if (!existsSync(folder) && dirname(folder) !== folder) return obstacleIn(dirname(folder));
  try {
    if (!statSync(folder).isDirectory()) return `${folder} is not a folder`;
    accessSync(folder, constants.W_OK);
    return undefined;
  } catch (error) {
    return `the folder ${folder} refuses it (${codeOf(error)})`;
  }
}

/** A file is written beside its place and moved there, which would replace a device or a pipe. */
function obstacleTo(file: string): string | undefined {
  const found = existsSync(file) ? statSync(file) : undefined;
  if (found?.isDirectory() || file.endsWith('/')) return 'it is a folder';
  return found && !found.isFile() ? 'it is not a regular file' : obstacleIn(dirname(file));
}

export function checkOutput(flag: string, path: string | undefined, kind: 'file' | 'folder' = 'file'): void {
  if (path === undefined) return;
  if (path === '') throw new UsageError(`${flag} needs the name of a ${kind}.`);
  if (kind === 'folder' && existsSync(path) && !statSync(path).isDirectory())
    throw new UsageError(`${path}: is a file, and ${flag} needs a folder.`);
  const obstacle = kind === 'file' ? obstacleTo(path) : obstacleIn(path);
  if (obstacle) throw new LabError(`${path}: cannot be written: ${obstacle}.`);
}
