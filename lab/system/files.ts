// Writing that survives a crash.
import {
  closeSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, LabError, messageOf } from '../util/errors.ts';
import { randomId } from '../util/ids.ts';
import { flushFolder } from './folders.ts';

/** Runs `write`, and turns a failure of the system into a message that names the file. */
export function writing<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    const cause = code === 'ENOSPC' || code === 'EDQUOT' ? `the disk is full (${code})` : messageOf(error);
    throw new LabError(`${file}: cannot be written: ${cause}`);
  }
}

/** Adds a line and flushes it to disk. The file has one writer, so a line that did not fit can be taken back. */
export function appendLine(file: string, line: string): void {
  writing(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    const descriptor = openSync(file, 'a');
    const { size } = fstatSync(descriptor);
    try {
      writeFileSync(descriptor, `${line}\n`);
      fsyncSync(descriptor);
    } catch (error) {
      ftruncateSync(descriptor, size);
      throw error;
    } finally {
      closeSync(descriptor);
    }
    if (size === 0) flushFolder(dirname(file));
  });
}

/** A reader sees the old file or the whole new one, never a part. */
export function replaceFile(file: string, pieces: Iterable<string | Uint8Array>): void {
  writing(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    const partial = join(dirname(file), `.${basename(file)}.${randomId(6)}.partial`);
    try {
      const descriptor = openSync(partial, 'wx');
      try {
        for (const piece of pieces) writeFileSync(descriptor, piece);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      renameSync(partial, file);
    } finally {
      rmSync(partial, { force: true });
    }
  });
}
