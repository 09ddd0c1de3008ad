import { Hono } from 'hono';
import type { Fixture } from '../../fixture-server/core/fixture.ts';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { LIMITS, mebibytes } from '../../fixture-server/protocol/limits.ts';
import { labError } from '../../fixture-server/protocol/recorder.ts';
import { listenOnLoopback, type NodeApp, readBody } from '../../fixture-server/transports/loopback.ts';
import { clip } from '../util/text.ts';
import type { ModelContext, ReplyPolicy } from './context.ts';
import { DIALECTS } from './dialects/index.ts';
import { LiveProxy, type Upstream } from './live.ts';
import { Observer } from './observer.ts';
import { Script } from './script.ts';

export const MAX_MODEL_REQUESTS = 60;

/** The usual rule of thumb. It decides where a client that counts tokens through its provider cuts a result. */
export const CHARACTERS_PER_TOKEN = 4;

export interface ModelServer {
  url: string;
  /** Aborts when the client has passed a cap and has to be stopped. */
  capped: AbortSignal;
  /** Forgets the conversation so far, for a new start of the client. */
  begin(): void;
  /** Records what can be known only once the client has gone. */
  conclude(): void;
  close(): void;
}

function refusal(status: number, message: string): Response {
  return Response.json({ type: 'error', error: { type: 'invalid_request_error', message } }, { status });
}

/** Serves the stand-in model, or with `upstream` a recording proxy. `token` is the key that the client was given. */
export function serveModel(
  context: ModelContext & { fixture: Fixture },
  token: string,
  upstream?: Upstream,
): Promise<ModelServer> {
  return servePolicy(context, token, (observer) => new Script(context, observer), upstream);
}

/** The same, with another mind than a case's script. */
export async function servePolicy(
  context: ModelContext,
  token: string,
  createPolicy: (observer: Observer) => ReplyPolicy,
  upstream?: Upstream,
): Promise<ModelServer> {
  function newConversation(): [Observer, ReplyPolicy, LiveProxy | undefined] {
    const observer = new Observer(context);
    return [observer, createPolicy(observer), upstream && new LiveProxy(context, observer, upstream, token)];
  }
  let [observer, script, live] = newConversation();
  const cap = new AbortController();
  let requests = 0;

  function stop(limit: string): Response {
    observer.fault('model-limit', `The client passed the model's cap of ${limit}.`);
    cap.abort();
    return refusal(400, `mcp-lab stops at ${limit}.`);
  }

  const app: NodeApp = new Hono();
  app.all('*', async ({ req, env }) => {
    const body = await readBody(env.incoming, LIMITS.recordingBytes);
    if (body === 'too-large') return stop(`${mebibytes(LIMITS.recordingBytes)} a request`);
    if (body === 'cut-off') return refusal(400, 'The request was cut off.');
    if (++requests > MAX_MODEL_REQUESTS) return stop(`${MAX_MODEL_REQUESTS} requests`);

    const text = body.toString();
    const dialect = DIALECTS.find(({ claims }) => claims(req.path));
    const json = dialect && tryParse(text);
    const conversation = dialect?.read(req.path, json);
    if (!dialect || !conversation) {
      const how = `to ${clip(req.path, 100)} is in a form that the lab cannot read`;
      if (req.header('content-encoding')) observer.fault('model-unreadable', `A compressed model request ${how}.`);
      observer.unreadable(text, how);
      return live ? live.forward(req.raw, body) : refusal(dialect ? 400 : 404, `This request ${how}.`);
    }

    const seen = observer.request(dialect.name, conversation, dialect.readSettings(req.path, json, req.header()));
    if (!seen) return refusal(400, 'The test is over.');
    const turn = conversation.purpose === 'turn';
    if (live) return live.forward(req.raw, body, turn ? { dialect, seen } : undefined);
    if (!turn) return dialect.writeTokenCount(Math.ceil(text.length / CHARACTERS_PER_TOKEN));
    const reply = await script.reply(seen);
    return observer.reply(reply) ? dialect.write(conversation, reply) : refusal(400, 'The test is over.');
  });
  app.onError((error) => {
    context.recorder.abandon(labError(error));
    return refusal(400, 'mcp-lab failed.');
  });

  const { origin, close } = await listenOnLoopback(app);
  const begin = (): void => {
    [observer, script, live] = newConversation();
    requests = 0;
  };
  const conclude = (): void => {
    observer.conclude();
    live?.conclude();
  };
  return { url: origin, capped: cap.signal, begin, conclude, close };
}
