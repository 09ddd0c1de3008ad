import { plainReason } from '../../cases/words.ts';
import type { Element } from '../../report/html/document.tsx';
import type { OpenCase } from '../result.ts';
import type { ManualSession } from '../session.ts';
import { CASE_OUTCOMES, instructionsFor } from '../words.ts';
import { Live } from './live.tsx';
import { type FormDraft, Frame, Outcome, Refusal, Steps } from './parts.tsx';
import { Configuration } from './setup-page.tsx';

/** The case that was closed last. Its markers can be shown now. */
export function LastResult({ session, id }: { session: ManualSession; id: string | undefined }): Element | null {
  const attempt = session.state.attempts.find((each) => each.id === id);
  if (!attempt?.outcome) return null;
  const { status, reason } = attempt.outcome;
  const sent = session.stored().find((result) => result.id === id);
  const markers = session.markersOf(attempt).filter((marker) => JSON.stringify(sent?.traffic ?? '').includes(marker));
  return (
    <p class="note" id="last" data-status={status}>
      {session.caseOf(attempt).title}: <Outcome attempt={attempt} /> {plainReason(reason ?? '')}
      {markers.length > 0 && (
        <span class="under">
          The server sent <code>{markers.join(', ')}</code>.
        </span>
      )}
    </p>
  );
}

function ReportForm({ open, draft }: { open: OpenCase; draft: FormDraft }): Element {
  const { answer, ...others } = CASE_OUTCOMES;
  return (
    <form method="post" action="close#form" id="form">
      <input type="hidden" name="attempt" value={open.attempt.id} />
      <Refusal draft={draft} />
      <label>
        The client's answer
        <textarea name="answer" rows={4}>
          {draft.values.answer}
        </textarea>
      </label>
      <div class="answers">
        <label>
          Note <span class="quiet">(optional)</span>
          <textarea name="note" rows={1}>
            {draft.values.note}
          </textarea>
        </label>
        <label>
          Screenshot <span class="quiet">(optional; you can paste one)</span>
          <input type="file" accept="image/*" id="picture" />
        </label>
      </div>
      <input type="hidden" name="screenshot" value={draft.values.screenshot} />
      <p id="preview" hidden>
        <img alt="The screenshot that will be kept" />{' '}
        <button type="button" id="unpick">
          Remove it
        </button>
      </p>
      <button type="submit" name="ending" value="answer" class="primary">
        {answer.label}
      </button>
      <ul class="endings">
        {Object.entries(others).map(([ending, { label, means }]) => (
          <li>
            <button type="submit" name="ending" value={ending}>
              {label}
            </button>
            <span class="under">{means}</span>
          </li>
        ))}
      </ul>
    </form>
  );
}

interface Props {
  session: ManualSession;
  open: OpenCase;
  draft: FormDraft;
  last: string | undefined;
}

export function CasePage({ session, open, draft, last }: Props): Element {
  const { attempts } = session.state;
  const position = attempts.findIndex(({ id }) => id === open.attempt.id) + 1;
  return (
    <Frame session={session} title={open.case.title}>
      <LastResult session={session} id={last} />
      <p class="crumbs">
        Case {position} of {attempts.length} · <code>{open.case.id}</code>
      </p>
      <h1>{open.case.title}</h1>
      <Live session={session} part="alert" />
      <Steps steps={instructionsFor(session.client.script, open.test)} />
      <section class="card">
        <h2>What the lab looks for</h2>
        <Live session={session} part="traffic" />
      </section>
      <ReportForm open={open} draft={draft} />
      <details class="more">
        <summary>The client's configuration</summary>
        <Configuration session={session} />
      </details>
    </Frame>
  );
}
