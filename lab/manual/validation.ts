// Reports that the console does not take, because the result would blame the client for something else.
import { marker, markersIn } from '../cases/markers.ts';
import { labelsIn } from '../cases/placeholders.ts';
import { askInWords } from '../cases/words.ts';
import type { View } from '../judge/view.ts';
import { screenshotProblem } from '../store/screenshots.ts';
import { asksIn, hasMetFixture, wasTurnedDown } from './readiness.ts';
import type { OpenCase, OperatorReport } from './result.ts';
import { viewOf } from './slice.ts';
import { CASE_OUTCOMES, SERVER } from './words.ts';

const WRONG = `"${CASE_OUTCOMES.wrong.label}"`;
const NO_WAY = `"${CASE_OUTCOMES['no-way'].label}"`;

function toText(answer: string, { prompt, attempt, case: { test } }: OpenCase): string | undefined {
  if (answer === prompt) return "That is the prompt. Paste the client's answer to it.";
  const own = labelsIn(test.server).map((label) => marker(attempt, label));
  const pasted = markersIn(answer);
  return pasted.length > 0 && !pasted.some((each) => own.includes(each))
    ? 'That is the answer to an earlier case or attempt, or the model has miscopied it. Paste the answer to this one.'
    : undefined;
}

function toNoWay({ answer, note }: OperatorReport, { test, attempt, heard }: OpenCase, view: View): string | undefined {
  if (!note) return 'Say in the note what you tried.';
  const answered = view.requests().filter(({ seq, response }) => seq > attempt.opened.after && response);
  if (asksIn(answered, test, attempt.nonce).made.length === 0)
    return heard ? undefined : `The client has not connected since the lab was started again. Reconnect it first.`;
  return answer || !test.expect.some((step) => 'reaches' in step)
    ? undefined
    : "The client did make a request for this case, so paste the client's answer too, even if it is an error.";
}

function toAnswer({ answer }: OperatorReport, { test, attempt }: OpenCase, view: View): string | undefined {
  if (!answer) return "Paste the client's answer first.";
  const { made, missing } = asksIn(view.requests(), test, attempt.nonce);
  const ways = `or choose "${CASE_OUTCOMES.declined.label}" or ${NO_WAY}.`;
  if (made.length === 0 && missing.length > 0)
    return `No request for this case, with its nonce, has reached the server. Ask again, ${ways}`;
  if (missing.length > 0)
    return `Not all of the requests have reached the server. Send this, and add the answer, ${ways} ${askInWords(missing, SERVER)}`;
  return wasTurnedDown(view, test)
    ? `The server's question was refused, or was not answered in time. If that was you, choose ${WRONG}, and then "Again". If the client never let you accept, choose ${NO_WAY}.`
    : undefined;
}

export function validationError(report: OperatorReport, open: OpenCase): string | undefined {
  const { ending, answer, screenshot } = report;
  if (ending === 'skip') return undefined;
  const problem = screenshot && screenshotProblem(screenshot);
  if (problem) return `The screenshot cannot be kept: ${problem}.`;
  if (ending === 'wrong' || ending === 'declined' || open.fatalFault) return undefined;

  const view = viewOf(open.slice);
  if (!hasMetFixture(view, open.test.server.tools !== undefined))
    return `The client has not listed this server's tools, so nothing can be said of it yet. Reconnect it, or choose ${WRONG}.`;
  return (ending === 'no-way' ? toNoWay : toAnswer)(report, open, view) ?? toText(answer, open);
}
