import type { Credentials } from '../../fixture-server/auth/clients.ts';
import { protect } from '../../fixture-server/auth/serve.ts';
import { Fixture } from '../../fixture-server/core/fixture.ts';
import { type FatalFault, Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { serveStdio } from '../../fixture-server/transports/stdio/serve.ts';
import { callJson, fill } from '../cases/placeholders.ts';
import { askInWords } from '../cases/words.ts';
import { loadOneCase } from '../catalogue/load.ts';
import { revisionsSpoken } from '../catalogue/uses.ts';
import { configured } from '../harness/servers.ts';
import { judge } from '../judge/judge.ts';
import type { StepResult } from '../judge/verdict.ts';
import { SERVER_NAME } from '../model/context.ts';
import { serveModel } from '../model/server.ts';
import type { Event } from '../recording/events.ts';
import { digestOf } from '../util/digest.ts';
import { codeOf, portInUse, UsageError } from '../util/errors.ts';
import { randomNonce, randomSecret } from '../util/ids.ts';
import { stdioPlaces } from './service.ts';

/** Someone at a breakpoint takes their time. */
const ANSWER_MS = 60 * 60_000;

export interface ServeCaseOptions {
  transport?: Transport | undefined;
  /** On HTTP. With it, the address is the same at every start. */
  port?: number | undefined;
  casesDir?: string | undefined;
  onEvent(event: Event): void;
  onFatalFault(fatalFault: FatalFault): void;
}

export interface ServedCase {
  title: string;
  entry: ServerEntry;
  prompt: string;
  /** As JSON, as a command is given it. */
  ask: string;
  model: { url: string; key: string };
  /** In a case with a sign-in, what the client has to be told beforehand. */
  oauth?: Credentials | undefined;
  /** Stops serving, and gives the steps as far as the lab has seen them. */
  close(): StepResult[];
}

/** Serves one case, with the stand-in model, to a client that someone else starts. Nothing is stored. */
export async function serveCase(id: string, options: ServeCaseOptions): Promise<ServedCase> {
  const { port, casesDir } = options;
  const only = loadOneCase(id, casesDir);
  const { transports } = only.test;
  const transport =
    options.transport ??
    transports?.find((each) => port === undefined || each !== 'stdio') ??
    (port === undefined ? 'stdio' : 'http');
  if (transports?.includes(transport) === false)
    throw new UsageError(`${only.id} is a case for ${transports.join(' or ')}.`);
  if (transport === 'stdio' && port !== undefined) throw new UsageError('--port goes with HTTP.');

  const keys = { nonce: randomNonce(), secret: randomSecret() };
  const test = fill(only.test, keys);
  const recorder = new Recorder<Event>((line) => options.onEvent(JSON.parse(line)));
  recorder.broken.addEventListener('abort', () => options.onFatalFault(recorder.fatalFault as FatalFault));
  const fixture = new Fixture({ ...test.server, speaks: revisionsSpoken(test, transport) }, keys.nonce, recorder, {
    answerMs: ANSWER_MS,
  });
  const key = `dummy-${digestOf(only.id).slice(0, 12)}`;
  const authorization = test.server.auth && (await protect(fixture, test.server.auth, true));
  const watch = { variables: Object.keys(test.client?.env ?? {}), key };
  const endpoint = await (transport === 'stdio'
    ? serveStdio(fixture, { ...stdioPlaces(`${process.cwd()} ${only.id}`), watch })
    : serveHttp(fixture, transport, port === undefined ? undefined : { port, secret: 'fixture' })
  ).catch((error) => {
    throw codeOf(error) === 'EADDRINUSE' && port ? portInUse(port) : error;
  });
  const model = await serveModel({ fixture, recorder, asks: test.ask }, key);
  return {
    title: only.title,
    entry: configured(endpoint.entry, test.client ?? {}),
    prompt: askInWords(test.ask, SERVER_NAME),
    ask: callJson(test.ask),
    model: { url: model.url, key },
    oauth: authorization?.credentials,
    close() {
      recorder.end();
      fixture.progress.end();
      endpoint.close();
      model.close();
      authorization?.close();
      return judge(only.test, { ...keys, traffic: recorder.events }).steps;
    },
  };
}
