import { mapStrings, stringsIn } from '../../fixture-server/protocol/json.ts';
import { unique } from '../util/collections.ts';
import { FILLER } from './filler.ts';
import { type Keys, marker } from './markers.ts';
import { MEDIA } from './media.ts';

interface Kind {
  /** What must follow the kind's name. */
  form: RegExp;
  /** Whether the value holds a marker, which only the server may be given. */
  secret?: boolean;
  fill(keys: Keys, label: string, argument: string): string;
}

const PREVIOUS = '{{previous}}';

const LONG_TEXT_MARKERS = 20;

/** Filler with the label's marker at its start and numbered ones through it, so that any part can be placed. */
function longText(keys: Keys, label: string, length: number): string {
  let text = '';
  for (let index = 0; index < LONG_TEXT_MARKERS; index++) {
    const next = marker(keys, index === 0 ? label : `${label}.${index}`);
    const at = Math.floor(((length - next.length) * index) / (LONG_TEXT_MARKERS - 1));
    text = index === 0 ? next : `${`${text} `.padEnd(at - 1, FILLER)} ${next}`;
  }
  return text;
}

export const PLACEHOLDERS: Record<string, Kind> = {
  nonce: { form: /^$/, fill: ({ nonce }) => nonce },
  marker: { form: /^\.[\w-]+$/, secret: true, fill: marker },
  long: {
    form: /^\.[\w-]+ [1-9]\d{3,6}$/,
    secret: true,
    fill: (keys, label, length) => longText(keys, label, Number(length)),
  },
  png: { form: /^\.[\w-]+$/, secret: true, fill: (keys, label) => MEDIA.image(marker(keys, label)) },
  wav: { form: /^\.[\w-]+$/, secret: true, fill: (keys, label) => MEDIA.audio(marker(keys, label)) },
  filler: { form: /^ [1-9]\d{0,6}$/, fill: (_keys, _label, length) => ''.padEnd(Number(length), FILLER) },
  // These two have their values only as a call is made: see `callJson`.
  integer: { form: /^ -?[1-9]\d*$/, fill: (_keys, _label, digits) => `{{integer ${digits}}}` },
  previous: { form: /^$/, fill: () => PREVIOUS },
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
  return unique(placeholdersIn(value).flatMap(({ kind, label }) => (kind?.secret ? [label] : [])));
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

/** Arguments as JSON text, with big integers bare and the value from the previous result put in. */
export function callJson(value: unknown, previous: string = PREVIOUS): string {
  return JSON.stringify(value)
    .replace(/"\{\{integer (-?\d+)\}\}"/g, '$1')
    .replaceAll(PREVIOUS, () => previous);
}
