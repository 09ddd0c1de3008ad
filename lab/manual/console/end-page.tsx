import { eventsOf } from '../../recording/events.ts';
import type { Element } from '../../report/html/document.tsx';
import { StatusWord } from '../../report/html/status.tsx';
import type { Result } from '../../store/result.ts';
import type { Submission } from '../../store/submission.ts';
import { plural } from '../../util/text.ts';
import type { ManualSession } from '../session.ts';
import { submissionText } from '../submit.ts';
import { filled, submissionSteps } from '../words.ts';
import { LastResult } from './case-page.tsx';
import { Copy, Frame, Steps } from './parts.tsx';

function Preview({ result, submission }: { result: Result; submission: Submission }): Element {
  const included = submission.results.some(({ id }) => id === result.id);
  const image = submission.screenshots[result.screenshot ?? ''];
  const [answer] = eventsOf(result.traffic, 'client-output');
  return (
    <li>
      <form method="post" action={`withhold#r-${result.id}`} id={`r-${result.id}`}>
        <code>{result.case}</code> <StatusWord status={result.status} breach={result.breach} />
        <button type="submit" name="result" value={result.id}>
          {included ? 'Leave out of the file' : 'Put back in the file'}
        </button>
      </form>
      {included && answer && <pre>{answer.text}</pre>}
      {included && eventsOf(result.traffic, 'operator-note').map(({ text }) => <p>Note: {text}</p>)}
      {included && image && <img src={`data:image/png;base64,${image}`} alt={`Your screenshot of ${result.case}`} />}
    </li>
  );
}

export interface EndPageState {
  session: ManualSession;
  submission: Submission;
  /** Where the submission has been written. */
  file: string;
  repository: string | undefined;
}

function WhatNext({ session, submission, file, repository }: EndPageState): Element {
  return (
    <>
      {submission.results.length > 0 && (
        <>
          <h2>Submit it</h2>
          <Copy label="The file" value={file} />
          <Steps steps={submissionSteps(repository)} />
        </>
      )}
      <h2>Clean up</h2>
      <Steps steps={filled(session.client.script.cleanup)} />
    </>
  );
}

export function EndPage({ last, ...ending }: EndPageState & { last: string | undefined }): Element {
  const { session, submission } = ending;
  const { length } = submission.results;
  return (
    <Frame session={session} title="Review and submit">
      <LastResult session={session} id={last} />
      <h1>Review and submit</h1>
      <p class="lead">
        {length === 0
          ? 'There is no result to submit.'
          : `The file holds ${plural(length, 'result')}. Your home folder, user name, e-mail addresses, keys and the server's address have been taken out. Check for anything else that is private.`}
      </p>
      <ul class="previews">
        {session.stored().map((result) => (
          <Preview result={result} submission={submission} />
        ))}
      </ul>
      {length > 0 && (
        <details class="more">
          <summary>The whole file, but for the images above</summary>
          <pre>{submissionText({ ...submission, screenshots: {} })}</pre>
        </details>
      )}
      <WhatNext {...ending} />
      <form method="post" action="finish">
        <button type="submit" class="primary">
          End the session
        </button>
      </form>
    </Frame>
  );
}

export function FarewellPage(ending: EndPageState): Element {
  return (
    <Frame title="The session is over">
      <h1>The session is over</h1>
      <WhatNext {...ending} />
    </Frame>
  );
}
