import type { Child } from 'hono/jsx';
import type { VendorNote } from '../../drivers/notes.ts';
import { type Element, External, Link } from '../../report/html/document.tsx';
import { looksOf, StatusWord } from '../../report/html/status.tsx';
import { LEVELS, measuredInWords, STATUS_WORDS } from '../../report/wording.ts';
import type { Summary } from '../../store/result.ts';
import type { Feature } from '../features.ts';
import { PATHS } from '../paths.ts';

type Level = Feature['spec']['level'];

interface ChipProps {
  result: Summary & { flaky?: boolean; unsafe?: boolean | undefined };
  /** What to say under the status, before its number. */
  label?: string | false | undefined;
  noted?: boolean;
}

/** A result in small: its status by shape, word and colour, which links to the evidence. */
export function Chip({ result, label, noted }: ChipProps): Element {
  const { id, status, transport, protocolVersion, caveats, flaky, stale, byApplication } = result;
  const flags = [
    result.breach,
    result.unsafe && 'unsafe',
    caveats?.length && 'caveat',
    flaky && 'flaky',
    stale && 'stale',
    byApplication && 'by app',
    noted && 'note',
  ].filter(Boolean);
  const small = [label, measuredInWords(result)?.replace('character', 'char')].filter(Boolean).join(', ');
  return (
    <Link
      to={PATHS.test(id)}
      class={looksOf(result)}
      data-status={status}
      data-transport={transport}
      data-protocol={protocolVersion ?? ''}
    >
      {STATUS_WORDS[status]}
      {(small || flags.length > 0) && (
        <small>
          {' '}
          {small}
          {flags.map((flag) => (
            <>
              {' '}
              <em>{flag}</em>
            </>
          ))}
        </small>
      )}
    </Link>
  );
}

export function LevelTag({ level }: { level: Level }): Element {
  return (
    <span class={`tag level-${level}`} title={LEVELS[level]}>
      {level}
    </span>
  );
}

export function Notes({ notes, before }: { notes: VendorNote[]; before?: (note: VendorNote) => Child }): Element {
  return (
    <>
      {notes.map((note) => (
        <p class="note">
          <strong>
            Note from {note.by}
            {before?.(note)}:
          </strong>{' '}
          {note.text} {note.link && <External href={note.link}>{note.link.replace(/^https?:\/\//, '')}</External>}
        </p>
      ))}
    </>
  );
}

export function Legend(): Element {
  return (
    <ul class="legend" aria-label="Key">
      <li>
        <StatusWord status="supported" />
      </li>
      <li>
        <StatusWord status="unsupported" breach="must" /> breaks a <b>must</b> or <b>should</b>
      </li>
      <li>
        <StatusWord status="partial" /> <StatusWord status="unsupported" /> the spec allows it
      </li>
      <li>
        <StatusWord status="test-failed" /> <StatusWord status="untested" /> nothing is known
      </li>
      <li>
        <Link to={`${PATHS.method}#flags`}>unsafe, caveat, flaky, stale, by app, note</Link>
      </li>
    </ul>
  );
}
