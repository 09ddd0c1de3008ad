import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Listener, listenOnLoopback } from '../../fixture-server/loopback.ts';
import { givenWebUrl } from '../addresses.ts';
import { loadScript } from '../drivers/scripts.ts';
import { checkOutput } from '../outputs.ts';
import { replaceFile } from '../store/files.ts';
import { openResults, type StoreOptions } from '../store/open.ts';
import type { Result } from '../store/result.ts';
import { consoleApp } from './console/app.tsx';
import type { Ending } from './console/end-page.tsx';
import { openingOf, type SittingOptions } from './opening.ts';
import { Sitting } from './sitting.ts';
import { submissionOf, submissionText } from './submit.ts';

export interface OperateOptions extends SittingOptions, StoreOptions {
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
  /** Resolves when the operator ends the sitting, to the file to submit if there is anything in it. */
  finished: Promise<string | undefined>;
  /** Leaves the sitting, to be resumed. */
  close(): void;
}

/** Starts a sitting for a client that has an operator script, or resumes the one that was left. */
export async function operate(id: string, options: OperateOptions = {}): Promise<OpenConsole> {
  const client = loadScript(id);
  checkOutput('--out', options.out);
  if (options.repository !== undefined) givenWebUrl(options.repository, 'the repository');
  const { results, onWarning } = openResults(options);
  const opening = openingOf(client, results, options, onWarning);
  const sitting = new Sitting(client, results, opening);
  const { state } = sitting;
  if (options.onResult) sitting.on('result', options.onResult);
  let listener: Listener | undefined;
  let written: string | undefined;

  function ending(): Ending {
    const file = resolve(options.out ?? `mcp-lab-${state.who?.id}-${state.run}.json`);
    const submission = submissionOf(sitting);
    if (submission.results.length > 0) replaceFile(file, [submissionText(submission)]);
    else if (written) rmSync(written, { force: true });
    written = submission.results.length > 0 ? file : undefined;
    return { sitting, submission, file, repository: options.repository };
  }

  let onFinished = (): void => {};
  const finished = new Promise<string | undefined>((done) => {
    onFinished = () => {
      listener?.close();
      sitting.end(true);
      done(written);
    };
  });

  await sitting.advance();
  const app = consoleApp(sitting, { ending, onFinished });
  // The same port as before, so that a page that was left open goes on.
  listener = await listenOnLoopback(app, state.console.port).catch(() => listenOnLoopback(app));
  state.console.port = Number(new URL(listener.origin).port);
  sitting.save();
  return {
    url: `${listener.origin}/${state.console.token}/`,
    resumed: opening.resumed,
    finished,
    close() {
      listener?.close();
      sitting.end(false);
    },
  };
}
