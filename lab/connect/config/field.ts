import { z } from 'zod';
import { asObject } from '../../../fixture-server/protocol/json.ts';
import { UsageError } from '../../util/errors.ts';
import { lineAt, visible } from '../../util/text.ts';

export type Path = (string | number)[];

/** The parsers recurse, and running out of stack inside one can end the process. */
export const DEEPEST = 200;

export interface ParsedConfig {
  /** Numbers are held as the text that was typed, so that 1.10 stays "1.10". */
  data: unknown;
  /** The keys that an object has more than once. */
  repeated: Path[];
  lineOf(path: Path): number | undefined;
}

/** How a parser speaks of a line. No message may quote the file, which can hold secrets. */
export interface Notes {
  repaired(line: number, message: string): void;
  refusal(line: number, message: string): UsageError;
}

export interface Source extends ParsedConfig {
  file: string;
  format: 'json' | 'toml' | 'yaml';
  warn(message: string): void;
}

/** `offsets` has where each value begins in the text, by the JSON of its path. */
export function lineFinder(text: string, offsets: Map<string, number>): ParsedConfig['lineOf'] {
  return (path) => {
    const offset = offsets.get(JSON.stringify(path));
    return offset === undefined ? undefined : lineAt(text, offset);
  };
}

/** The same for `mcpServers`, `mcp_servers` and `MCP-Servers`. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_.\s]/g, '');
}

/** A value that knows where in the file it stands. */
export class Field {
  constructor(
    readonly source: Source,
    readonly path: Path = [],
    readonly value: unknown = source.data,
  ) {}

  get key(): string {
    return String(this.path.at(-1) ?? '');
  }

  /** The members of an object or the items of a list, without those that are null. */
  get children(): Field[] {
    const { value } = this;
    const pairs = Array.isArray(value) ? [...value.entries()] : Object.entries(asObject(value));
    return pairs
      .filter(([, item]) => item !== null)
      .map(([key, item]) => new Field(this.source, [...this.path, key], item));
  }

  /** The members with any of these names, however they are capitalised and joined. */
  all(...names: string[]): Field[] {
    const { children } = this;
    return names.flatMap((name) => children.filter(({ key }) => plainKey(key) === plainKey(name)));
  }

  get(...names: string[]): Field | undefined {
    return this.all(...names)[0];
  }

  /** Something that was made from this value, and so has its place. */
  holding(value: unknown): Field {
    return new Field(this.source, this.path, value);
  }

  text(): string {
    if (typeof this.value === 'object') throw this.refusal('must be text, not a list or a map.');
    return String(this.value);
  }

  /** Undefined for what is neither a yes nor a no. */
  flag(): boolean | undefined {
    const word = typeof this.value === 'object' ? '' : String(this.value).trim();
    if (/^(true|yes|on|1)$/i.test(word)) return true;
    return /^(false|no|off|0)$/i.test(word) ? false : undefined;
  }

  warn(message: string): void {
    this.source.warn(this.placed(message));
  }

  refusal(message: string): UsageError {
    return new UsageError(this.placed(message));
  }

  private placed(message: string): string {
    const { file, lineOf } = this.source;
    if (this.path.length === 0) return visible(`${file}: ${message}`);
    const line = lineOf(this.path);
    return visible(`${file}${line ? `:${line}` : ''}: ${z.core.toDotPath(this.path)}: ${message}`);
  }
}
