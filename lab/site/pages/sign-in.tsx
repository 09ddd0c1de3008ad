// A sign-in as a short sequence: each request with its answer on one row.
import type { Child } from 'hono/jsx';
import { View } from '../../judge/view.ts';
import { describeOAuth, STEP_TITLES } from '../../recording/describe-oauth.ts';
import { type Event, type EventOf, eventsOf } from '../../recording/events.ts';
import { type Element, Section } from '../../report/html/document.tsx';
import type { Result } from '../../store/result.ts';
import { clip } from '../../util/text.ts';

/** The fields that decide a sign-in. The timeline has the others. */
const TELLING =
  /^(client_id|grant_type|scope|scopes_supported|resource|issuer|iss|state|code|code_challenge_method|code_verifier|client_secret|authorization|token_endpoint_auth_method|access_token|refresh_token|expires_in|error|error_description)$/;

const ROWS = 60;

interface Row {
  seq: number;
  title: string;
  who?: string;
  sent?: Child;
  answer?: Child;
  refused?: boolean;
}

function Fields({ head, values }: { head: string; values: Record<string, unknown> }): Element {
  const telling = Object.entries(values).filter(([name, value]) => TELLING.test(name) && value !== undefined);
  return (
    <>
      <code>{clip(head, 200)}</code>
      {telling.map(([name, value]) => (
        <span class="under">
          {name} <code>{clip([value].flat().join(' '), 120)}</code>
        </span>
      ))}
    </>
  );
}

function oauthRow(request: EventOf<'oauth-request'>, response: EventOf<'oauth-response'> | undefined): Row {
  const { seq, step, method, url, params, authorization } = request;
  const { status = 0, body = {}, location = '' } = response ?? {};
  const returned = URL.canParse(location) ? Object.fromEntries(new URL(location).searchParams) : {};
  return {
    seq,
    title: STEP_TITLES[step],
    who: describeOAuth(request)[0],
    sent: <Fields head={`${method} ${url.replace(/^\w+:\/\/[^/]*/, '')}`} values={{ ...params, authorization }} />,
    answer: (
      <Fields
        head={status === 0 ? (step === 'callback' ? 'No answer' : 'Not opened') : String(status)}
        values={{ ...body, ...returned }}
      />
    ),
    refused: status === 0 || status >= 400 || 'error' in returned,
  };
}

/** Each challenge, and each tool call that got through. */
function resourceRows(traffic: Event[]): Row[] {
  const view = new View({ nonce: '', secret: null, traffic });
  return [...view.exchanges.values()].flatMap(({ seq, connection, method, headers, response }): Row[] => {
    const challenge = response?.headers['www-authenticate'];
    const what = view.fromClient.find((sent) => sent.connection === connection)?.method ?? method;
    if (!challenge && what !== 'tools/call') return [];
    const named = Object.fromEntries([...(challenge ?? '').matchAll(/(\w+)="([^"]*)"/g)].map(([, ...pair]) => pair));
    const row = {
      seq,
      title: challenge ? 'Challenge' : 'Call the tool',
      who: 'client → server',
      sent: <Fields head={what} values={{ authorization: headers.authorization ?? 'none' }} />,
      answer: <Fields head={String(response?.status ?? 'No answer')} values={named} />,
    };
    return [{ ...row, refused: challenge !== undefined }];
  });
}

export function SignInSequence({ result: { traffic } }: { result: Result }): Element | null {
  const responses = new Map(eventsOf(traffic, 'oauth-response').map((each) => [each.connection, each]));
  const exchanges = eventsOf(traffic, 'oauth-request').map((each) => oauthRow(each, responses.get(each.connection)));
  const challenged = eventsOf(traffic, 'http-response').some(({ headers }) => headers['www-authenticate']);
  if (exchanges.length === 0 && !challenged) return null;
  const steps = eventsOf(traffic, 'client-step').map(({ seq, text }): Row => ({ seq, title: clip(text, 400) }));
  const rows = [...exchanges, ...resourceRows(traffic), ...steps].sort((a, b) => a.seq - b.seq);
  return (
    <Section id="sign-in" title="The sign-in">
      <p>Tokens, codes and secrets are shown as fingerprints: the same fingerprint is the same value.</p>
      <ol class="sign-in">
        {rows.slice(0, ROWS).map(({ seq, title, who, sent, answer, refused }) => (
          <li class={who ? undefined : 'aside'}>
            <div>
              <a href={`#m${seq}`}>{title}</a>
              {who && <span class="under">{who}</span>}
            </div>
            {sent && <div>{sent}</div>}
            {answer && <div class={refused ? 'reply refused' : 'reply'}>{answer}</div>}
          </li>
        ))}
      </ol>
      {rows.length > ROWS && <p class="quiet">The other {rows.length - ROWS} steps are in the traffic below.</p>}
    </Section>
  );
}
