import type { ConnectionSteps } from '../../../clients/_shared/operator-script.ts';
import { type Element, External } from '../../report/html/document.tsx';
import { plural, systemName } from '../../util/text.ts';
import { questionsFor } from '../identity.ts';
import { triedInWords } from '../outline.ts';
import type { ManualSession } from '../session.ts';
import { filled, snippetFor } from '../words.ts';
import { Live } from './live.tsx';
import { Copy, type FormDraft, Frame, Refusal, Steps } from './parts.tsx';

/** The places on this system, or on every system where the script has none for it. */
function Places({ files = {} }: Pick<ConnectionSteps, 'files'>): Element {
  const all = Object.entries(files);
  const own = all.filter(([system]) => system === process.platform);
  return (
    <>
      {(own.length > 0 ? own : all).flatMap(([system, places]) =>
        places.map(({ path, when }) => (
          <Copy label={`The file on ${systemName(system)}${when ? `, when ${when}` : ''}`} value={path} />
        )),
      )}
    </>
  );
}

/** How to add the server. It stays valid for the whole session, and when that is resumed. */
export function Configuration({ session }: { session: ManualSession }): Element {
  const { script } = session.client;
  const { steps = [], files } = script.connect[session.state.transport] ?? {};
  return (
    <>
      <Places files={files} />
      <Copy label={files ? 'The snippet' : 'What to enter'} value={snippetFor(script, session.service.entry)} />
      <Steps steps={filled(steps)} />
    </>
  );
}

export function SetupPage({ session, draft }: { session: ManualSession; draft: FormDraft }): Element {
  const { client, state } = session;
  const { name, needs, reload, version, sources } = client.script;
  return (
    <Frame session={session} title={`Connect ${name}`}>
      <h1>Connect {name}</h1>
      <p class="lead">
        You set the client up once, and then run {plural(state.attempts.length, 'case')} of about a minute each. The lab
        records what the client sends, and decides each result.
      </p>
      {needs && <p>You need: {filled(needs).join(' ')}</p>}
      <h2>1. Add the server</h2>
      <Configuration session={session} />
      <h2>2. See it connect</h2>
      <Live session={session} part="traffic" />
      <details class="more">
        <summary>If nothing connects</summary>
        <Steps steps={filled(reload)} />
        <p>Some clients connect only when a chat needs the server. With such a client, go on to the first case.</p>
      </details>
      <h2>3. Say what you are testing</h2>
      <p>{filled([version])}</p>
      <form method="post" action="begin#form" id="form">
        <Refusal draft={draft} />
        <div class="answers">
          {questionsFor(client, state.address.publicOrigin !== undefined).map(({ name, label, optional }) => (
            <label>
              {label} {optional && <span class="quiet">(optional)</span>}
              <input name={name} value={draft.values[name]} required={!optional} maxlength={80} />
            </label>
          ))}
        </div>
        <button type="submit" class="primary">
          Start the first case
        </button>
      </form>
      <p class="under">
        About this script: {triedInWords(client.script)}{' '}
        {sources.map((source, index) => [<External href={source}>Source {index + 1}</External>, ' '])}
      </p>
    </Frame>
  );
}
