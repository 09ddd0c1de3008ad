// What the console's pages share.
import type { Child } from 'hono/jsx';
import type { Element } from '../../report/html/document.tsx';
import { StatusWord } from '../../report/html/status.tsx';
import type { ManualSession } from '../session.ts';
import type { CaseAttempt } from '../state.ts';
import type { Instruction } from '../words.ts';

/** What the operator typed, and why it was not taken. */
export interface FormDraft {
  values: Record<string, string>;
  refusal?: string | undefined;
}

export function Copy({ label, value }: { label: string; value: string }): Element {
  return (
    <div class="copy">
      <span class="under">{label}</span>
      <pre>{value}</pre>
      <button type="button" data-copy={value} aria-label={`Copy: ${label}`}>
        Copy
      </button>
    </div>
  );
}

export function Steps({ steps, children }: { steps: (string | Instruction)[]; children?: Child }): Element {
  return (
    <ol class="steps-to-do">
      {steps.map((step) => (
        <li>{typeof step === 'string' ? step : [step.text, step.copy?.map((each) => <Copy {...each} />)]}</li>
      ))}
      {children}
    </ol>
  );
}

export function Refusal({ draft }: { draft: FormDraft }): Element | null {
  return draft.refusal ? (
    <p class="notice" role="alert">
      {draft.refusal}
    </p>
  ) : null;
}

export function Outcome({ attempt }: { attempt: CaseAttempt }): Element {
  const status = attempt.outcome?.status ?? 'skipped';
  if (status === 'skipped' || status === 'not-applicable')
    return <span class="quiet">{status === 'skipped' ? 'Skipped' : 'Does not apply'}</span>;
  return <StatusWord status={status} breach={attempt.outcome?.breach} />;
}

function Progress({ session }: { session: ManualSession }): Element {
  const { who, attempts } = session.state;
  return (
    <nav class="session" aria-label="The session">
      <ol>
        {attempts.map((attempt) => (
          <li aria-current={who && attempt === session.current ? 'step' : undefined}>
            {session.caseOf(attempt).title}
            {attempt.outcome && (
              <form method="post" action="repeat">
                <Outcome attempt={attempt} />
                <button type="submit" name="attempt" value={attempt.id} aria-label={`Again: ${attempt.case}`}>
                  Again
                </button>
              </form>
            )}
          </li>
        ))}
      </ol>
      {who && session.current && (
        <form method="post" action="skip-rest">
          <button type="submit">Skip the rest and review</button>
        </form>
      )}
    </nav>
  );
}

export function Frame({
  session,
  title,
  children,
}: {
  session?: ManualSession;
  title: string;
  children?: Child;
}): Element {
  const { who, transport } = session?.state ?? {};
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · mcp-lab`}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="console.css" />
      </head>
      <body class="console">
        <header class="top">
          <span class="brand">mcp-lab console</span>
          {session && (
            <span class="quiet">
              {who ? `${who.name} ${who.version}` : session.client.script.name}, on {transport}
            </span>
          )}
        </header>
        <main>
          <article>
            <p class="notice" id="lost" role="alert" hidden>
              The console has lost the lab. Run the same command again to resume; what you have typed stays here.
            </p>
            {children}
          </article>
          {session && <Progress session={session} />}
        </main>
        {session && <script src="console.js" />}
      </body>
    </html>
  );
}
