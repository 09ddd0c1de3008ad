import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../system/paths.ts';

const FOLDER = join(PACKAGE_ROOT, 'lab', 'report', 'html', 'styles');

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect x="2" y="2" width="13" height="13" rx="3" fill="#22a35a"/><rect x="17" y="2" width="13" height="13" rx="3" fill="#22a35a"/><rect x="2" y="17" width="13" height="13" rx="3" fill="#4169e1"/><rect x="18" y="18" width="11" height="11" rx="2.5" fill="none" stroke="#8691a6" stroke-width="2"/></svg>\n`;

/** The files of `styles/` as one, in the order of their names: all, or those for these parts. */
export function styleSheet(...parts: string[]): string {
  const wanted = (name: string): boolean => parts.length === 0 || parts.some((part) => name.includes(part));
  const names = readdirSync(FOLDER).filter((name) => name.endsWith('.css') && wanted(name));
  return names
    .sort()
    .map((name) => readFileSync(join(FOLDER, name), 'utf8'))
    .join('\n');
}
