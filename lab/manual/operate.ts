import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Listener, listenOnLoopback } from '../../fixture-server/transports/loopback.ts';
import { loadScript } from '../drivers/scripts.ts';
import type { Result } from '../store/result.ts';
import { replaceFile } from '../system/files.ts';
import { checkOutput } from '../system/outputs.ts';
import { givenWebUrl } from '../util/addresses.ts';
import { openResults, type StoreOptions } from '../verdicts/open.ts';
import { consoleApp } from './console/app.tsx';
import type { EndPageState } from './console/end-page.tsx';
import { ManualSession } from './session.ts';
import { type ManualSessionOptions, startOrResume } from './start.ts';
import { submissionOf, submissionText } from './submit.ts';

export interface OperateOptions extends ManualSessionOptions, StoreOptions {
  /** The file to submit; by default a new one in the working folder. */
  out?: string | undefined;
  /** Where results are submitted. */
  repository?: string | undefined;
  onResult?: ((result: Result) => void) | undefined;
}

export interface OpenConsole {
  /** With its token. */
  url: string;
  resumed: boolean;
  /** Resolves when the operator ends the session, to the file to submit if there is anything in it. */
  finished: Promise<string | undefined>;
  /** Leaves the session, to be resumed. */
  close(): void;
}

/** Starts a manual session for a client that has an operator script, or resumes the one that was left. */
export async function operate(id: string, options: OperateOptions = {}): Promise<OpenConsole> {
  const client = loadScript(id);
  checkOutput('--out', options.out);
  if (options.repository !== undefined) givenWebUrl(options.repository, 'the repository');
  const { results, onWarning } = openResults(options);
  const opening = startOrResume(client, results, options, onWarning);
  const session = new ManualSession(client, results, opening);
  const { state } = session;
  if (options.onResult) session.on('result', options.onResult);
  let listener: Listener | undefined;
  let written: string | undefined;

  function ending(): EndPageState {
    const file = resolve(options.out ?? `mcp-lab-${state.who?.id}-${state.run}.json`);
    const submission = submissionOf(session);
    if (submission.results.length > 0) replaceFile(file, [submissionText(submission)]);
    else if (written) rmSync(written, { force: true });
    written = submission.results.length > 0 ? file : undefined;
    return { session, submission, file, repository: options.repository };
  }

  let onFinished = (): void => {};
  const finished = new Promise<string | undefined>((done) => {
    onFinished = () => {
      listener?.close();
      session.end(true);
      done(written);
    };
  });

  await session.advance();
  const app = consoleApp(session, { ending, onFinished });
  // The same port as before, so that a page that was left open goes on.
  listener = await listenOnLoopback(app, state.console.port).catch(() => listenOnLoopback(app));
  state.console.port = Number(new URL(listener.origin).port);
  session.save();
  return {
    url: `${listener.origin}/${state.console.token}/`,
    resumed: opening.resumed,
    finished,
    close() {
      listener?.close();
      session.end(false);
    },
  };
}
