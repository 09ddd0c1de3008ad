// The part of a page that follows the traffic. It shows nothing that the server sent, so it shows no marker.
import { MARKER_PATTERN } from '../../cases/markers.ts';
import { inapplicable } from '../../judge/applies.ts';
import { judge } from '../../judge/judge.ts';
import { protocolFacts } from '../../judge/protocol.ts';
import type { Element } from '../../report/html/document.tsx';
import { clip } from '../../util/text.ts';
import { asksIn, hasMetFixture, isConnected } from '../readiness.ts';
import { type OpenCase, trafficOf } from '../result.ts';
import type { ManualSession } from '../session.ts';
import { viewOf } from '../slice.ts';
import { CASE_OUTCOMES, expectationInWords, filled } from '../words.ts';
import { Steps } from './parts.tsx';

const REQUESTS_SHOWN = 8;

function masked(text: string): string {
  return clip(text.replace(MARKER_PATTERN, 'mk…'), 200);
}

function Connection({ session }: { session: ManualSession }): Element {
  const view = viewOf(session.service.traffic);
  const { clientInfo, protocolVersion } = protocolFacts(view);
  const ready = hasMetFixture(view, true);
  const who = masked(clientInfo ? `${clientInfo.name} ${clientInfo.version}` : 'A client');
  if (!view.connected) return <p class="tick">Waiting for the client to connect…</p>;
  return (
    <p class={ready ? 'tick met' : 'tick'}>
      Connected: {who}
      {protocolVersion && `, speaking ${masked(protocolVersion)}`}.{ready ? '' : ' It has not listed the tools yet.'}
    </p>
  );
}

function Reconnect({ session, open }: { session: ManualSession; open: OpenCase }): Element | null {
  if (open.fatalFault)
    return (
      <p class="notice">
        {open.fatalFault.detail} Choose "{CASE_OUTCOMES.wrong.label}", and then run the case again.
      </p>
    );
  const view = viewOf(open.slice);
  const elsewhere = inapplicable(open.case.test, { ...open.attempt, traffic: open.slice });
  if (elsewhere)
    return (
      <p class="notice">
        This case does not apply. {elsewhere} Choose "{CASE_OUTCOMES.skip.label}".
      </p>
    );
  const met = hasMetFixture(view, open.case.test.server.tools !== undefined);
  const { made } = asksIn(view.requests(), open.test, open.attempt.nonce);
  // A client that has given up on a case's own server has shown what there is to see.
  const shared = Object.keys(open.names).length > 0;
  if (met && (!shared || made.length > 0 || isConnected(session.service.recent))) return null;
  return (
    <div class="notice" id="reconnect">
      <strong>Reconnect the client first.</strong>{' '}
      {met
        ? 'It is not connected now. If it connects only when a chat needs the server, go on.'
        : "It has not listed this case's tools yet."}
      <Steps steps={filled(session.client.script.reload)} />
    </div>
  );
}

function Expected({ open }: { open: OpenCase }): Element {
  const { nonce, secret } = open.attempt;
  const { steps } = judge(open.case.test, { nonce, secret, traffic: trafficOf(open) });
  const { given, expect } = open.test;
  const requests = viewOf(open.slice).requests().slice(-REQUESTS_SHOWN);
  return (
    <>
      <ul class="expected">
        {[...given, ...expect].map((step, index) => (
          <li class={steps[index]?.met ? 'tick met' : 'tick'}>
            {masked(expectationInWords(step))}{' '}
            <span class="quiet">
              {steps[index]?.met ? '(seen)' : 'reaches' in step ? '(judged when you finish)' : '(waiting)'}
            </span>
          </li>
        ))}
      </ul>
      <p class="under">Requests so far: {masked(requests.map(({ method }) => method).join(', ')) || 'none'}</p>
    </>
  );
}

/** The content of each element that is kept up to date, by its id. */
export function liveParts(session: ManualSession): Record<'alert' | 'traffic', Element | null> {
  const { open } = session;
  if (!open) return { alert: null, traffic: <Connection session={session} /> };
  return { alert: <Reconnect session={session} open={open} />, traffic: <Expected open={open} /> };
}

export function Live({ session, part }: { session: ManualSession; part: 'alert' | 'traffic' }): Element {
  return (
    <div id={`live-${part}`} aria-live="polite">
      {liveParts(session)[part]}
    </div>
  );
}
