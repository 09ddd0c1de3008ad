// A transcript is what a part of the lab put out at one revision. It is written once, and never again.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect } from 'vitest';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';

const TRANSCRIPTS = join(PACKAGE_ROOT, 'test', 'golden', 'transcripts');
const WRITE = 'MCP_LAB_GOLDEN=write npx vitest run test/golden';

export interface Part {
  /** Its folder. */
  name: string;
  /** With those of the parts whose output is in its transcripts too, so that raising one of them is enough. */
  revision: number | string;
  /** Which constant to raise, and where it is. */
  constant: string;
}

export function expectGolden(part: Part, script: string, lines: string[], folder: string = TRANSCRIPTS): void {
  const file = join(folder, part.name, `${script}.r${part.revision}.txt`);
  const shown = relative(PACKAGE_ROOT, file);
  const transcript = `${lines.join('\n')}\n`;
  if (!existsSync(file)) {
    if (process.env.MCP_LAB_GOLDEN !== 'write' || process.env.CI)
      throw new Error(`${shown} is missing. Write it with "${WRITE}", read it, and commit it.`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, transcript, { flag: 'wx' });
  }
  const advice = `The output is no longer that of ${shown}. Undo the change, or raise ${part.constant} and run "${WRITE}"`;
  expect(transcript, advice).toBe(readFileSync(file, 'utf8'));
}

/** Numbers what differs from run to run in the order of its first use, which still shows where a value recurs. */
export function numbered(lines: string[], patterns: Record<string, RegExp>): string[] {
  let text = lines.join('\n');
  for (const [name, pattern] of Object.entries(patterns)) {
    const values = [...new Set(text.match(pattern))];
    text = text.replace(pattern, (value) => `<${name} ${values.indexOf(value) + 1}>`);
  }
  return text.split('\n');
}

/** Bytes as lines to read, with every line ending spelled out. */
export function spelled(prefix: string, text: string): string[] {
  const lines = text.match(/[^\n]*\n{1,2}|[^\n]+/g) ?? [];
  return lines.map((line) => prefix + line.replaceAll('\r', '␍').replaceAll('\n', '␊'));
}
