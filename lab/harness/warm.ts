// What spares a client the cost of a first start. It changes nothing that a client does, so no hash covers it.
import { join } from 'node:path';
import { cacheDir } from '../system/folders.ts';

/**
 * Node 22 and later keep the code that they compile here, and older ones ignore it. An entry is used only for the very
 * source and Node that made it, and only if its checksum holds, so tests and labs can share the folder.
 */
export function compileCacheDir(): string {
  return join(cacheDir(), 'compiled');
}
