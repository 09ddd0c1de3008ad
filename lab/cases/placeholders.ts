import { mapStrings, stringsIn } from '../../fixture-server/json.ts';
import { type Keys, marker } from './markers.ts';

interface Kind {
  /** What must follow the kind's name. */
  form: RegExp;
  /** Whether the value holds a marker, which only the server may be given. */
  secret?: boolean;
  fill(keys: Keys, label: string, argument: string): string;
}

export const PLACEHOLDERS: Record<string, Kind> = {
  nonce: { form: /^$/, fill: ({ nonce }) => nonce },
  marker: { form: /^\.[\w-]+$/, secret: true, fill: marker },
};

const PLACEHOLDER = /\{\{\s*(\w+)([^{}]*?)\s*\}\}/g;

export interface Placeholder {
  text: string;
  name: string;
  /** Undefined for a placeholder that does not exist or is misspelt. */
  kind: Kind | undefined;
  label: string;
  argument: string;
}

function read(text: string, name: string, rest: string): Placeholder {
  const kind = Object.hasOwn(PLACEHOLDERS, name) ? PLACEHOLDERS[name] : undefined;
  const [label = '', argument = ''] = rest.replace(/^\./, '').split(' ');
  return { text, name, kind: kind?.form.test(rest) ? kind : undefined, label, argument };
}

export function placeholdersIn(value: unknown): Placeholder[] {
  return stringsIn(value).flatMap((text) =>
    [...text.matchAll(PLACEHOLDER)].map(([whole, name = '', rest = '']) => read(whole, name, rest)),
  );
}

/** The labels of the markers that a value places. */
export function labelsIn(value: unknown): string[] {
  return [...new Set(placeholdersIn(value).flatMap(({ kind, label }) => (kind?.secret ? [label] : [])))];
}

/** A copy with this test's values in place of the placeholders. */
export function fill<T>(value: T, keys: Keys): T {
  return mapStrings(value, (text) =>
    text.replace(PLACEHOLDER, (whole, name, rest) => {
      const { kind, label, argument } = read(whole, name, rest);
      return kind ? kind.fill(keys, label, argument) : whole;
    }),
  );
}
