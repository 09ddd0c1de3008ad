// A recording as a sequence between the model, the client and the server.
import { parse, stringify } from 'lossless-json';
import { FILLER } from '../../cases/filler.ts';
import { MARKER_PATTERN } from '../../cases/markers.ts';
import { parseBounded, TOO_DEEP } from '../../recording/bounded.ts';
import { describeEvent } from '../../recording/describe.ts';
import type { Note, Event as TestEvent } from '../../recording/events.ts';
import { clip, escapeRegExp, thousands } from '../../util/text.ts';
import type { Element } from './document.tsx';

type Event = TestEvent | Note;

const SUMMARY_CHARACTERS = 260;
const BODY_CHARACTERS = 12_000;

/** What is picked out in recorded text. */
export interface Highlights {
  nonce: string;
  /** The label of each marker. */
  labels: Map<string, string>;
}

export function Recorded({ text, highlights: { nonce, labels } }: { text: string; highlights: Highlights }): Element {
  const pattern = new RegExp(`(${MARKER_PATTERN.source}|${escapeRegExp(nonce) || '(?!)'}|⟦0⟧|(?:⟦[1-9]\\d{0,3}⟧)+)`);
  const pieces = text.split(pattern).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece === nonce) return <mark class="nonce">{piece}</mark>;
    if (!piece.startsWith('⟦'))
      return (
        <mark class="marker" data-label={labels.get(piece)}>
          {piece}
        </mark>
      );
    const characters = piece
      .slice(1, -1)
      .split('⟧⟦')
      .reduce((sum, count) => sum + Number(count) * FILLER.length, 0);
    return characters === 0 ? '⟦' : <i class="filler">{thousands(characters)} characters of filler</i>;
  });
  return <>{pieces}</>;
}

/** Indented where that changes nothing but white space, and else as it came. */
function indented(text: string): string {
  try {
    if (/[[{]/.test(text) && JSON.stringify(parseBounded(text)).includes(TOO_DEEP)) return text;
    const value = parse(text);
    return stringify(value) === text ? (stringify(value, null, 2) as string) : text;
  } catch {
    return text;
  }
}

function bodyOf(event: Event): string | undefined {
  const lines = (headers: Record<string, string>): string[] => Object.entries(headers).map((each) => each.join(': '));
  if (event.kind === 'message') return indented(event.text);
  if (event.kind === 'http-request') return [`${event.method} ${event.path}`, ...lines(event.headers)].join('\n');
  if (event.kind === 'http-response') return [event.status, ...lines(event.headers)].join('\n');
  if (event.kind === 'client-output' || event.kind === 'note') return event.text;
  const { seq: _seq, ms: _ms, kind, ...rest } = event;
  return ['server-stop', 'http-close', 'client-exit'].includes(kind) ? undefined : JSON.stringify(rest, null, 2);
}

/** The authorization server shares the server's lifeline, and the browser the client's, until it returns to the client. */
function arrowOf(event: Event, who: string): string {
  if (event.kind !== 'oauth-request' && event.kind !== 'oauth-response') return who.replace(' → ', '-to-');
  return (event.kind === 'oauth-request') === (event.step === 'callback') ? 'server-to-client' : 'client-to-server';
}

interface EntryProps {
  event: Event;
  highlights: Highlights;
  /** What this event proves or shows, in words. */
  proves: { text: string; met: boolean }[];
  whole: boolean | undefined;
  anchor: string;
}

function Entry({ event, highlights, proves, whole, anchor }: EntryProps): Element {
  const most = whole && proves.length > 0 ? Infinity : BODY_CHARACTERS;
  const [who, what] = describeEvent(event, false);
  const body = bodyOf(event);
  const minor = proves.length === 0 && /^(http|server)-/.test(event.kind);
  const summary = (
    <code>
      <Recorded text={clip(what, SUMMARY_CHARACTERS)} highlights={highlights} />
    </code>
  );
  return (
    <li
      id={anchor + event.seq}
      class={[arrowOf(event, who), minor && 'minor', proves.length > 0 && 'proof'].filter(Boolean).join(' ')}
    >
      <span class="when">
        <a href={`#${anchor}${event.seq}`}>[{event.seq}]</a> {thousands(Math.round(event.ms))} ms
      </span>
      <div class="event">
        <span class="who">{who}</span>
        {proves.map(({ text, met }) => (
          <span class={met ? 'proves' : 'proves unmet'}>{text}</span>
        ))}
        {body === undefined ? (
          summary
        ) : (
          <details open={proves.length > 0 && body.split('\n').length < 40}>
            <summary>{summary}</summary>
            <pre>
              <Recorded text={clip(body, most)} highlights={highlights} />
            </pre>
            {body.length > most && (
              <p class="quiet">
                Cut here, at {thousands(BODY_CHARACTERS)} of {thousands(body.length)} characters.{' '}
                {whole ? 'The JSON has more.' : 'The stored result has all of it.'}
              </p>
            )}
          </details>
        )}
      </div>
    </li>
  );
}

interface Props {
  traffic: Event[];
  highlights?: Highlights;
  proofOf(seq: number): EntryProps['proves'];
  /** No message that proves something is cut, for a page that is the only copy. */
  whole?: boolean;
  /** What goes before an event's number in its id, for a page with several recordings. */
  anchor?: string;
}

export function Timeline({
  traffic,
  highlights = { nonce: '', labels: new Map() },
  proofOf,
  whole,
  anchor = 'm',
}: Props): Element {
  const hasModel = traffic.some(({ kind }) => kind === 'model-request');
  return (
    <div class={hasModel ? 'timeline' : 'timeline no-model'}>
      <div class="lanes" aria-hidden="true">
        {hasModel && <b>Model</b>}
        <b>Client</b>
        <b>Server</b>
      </div>
      <ol>
        {traffic.map((event) => (
          <Entry event={event} highlights={highlights} proves={proofOf(event.seq)} whole={whole} anchor={anchor} />
        ))}
      </ol>
    </div>
  );
}
