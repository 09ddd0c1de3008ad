// What a server asks of its client during a tool call.
import { z } from 'zod';
import type { Call, Handler } from '../context/call.ts';
import { clientDeclares, missingCapability } from '../context/capabilities.ts';
import { GRACE_MS } from '../context/waiting.ts';
import { dig, isObject, type JsonObject } from '../protocol/json.ts';
import { ERROR, RpcError } from '../protocol/jsonrpc.ts';
import { errorResult } from '../protocol/results.ts';
import { behaviour, onToolCall } from './behaviour.ts';

/** The key of the one entry in `inputRequests`. */
export const INPUT_KEY = 'question';

const requestSchema = z.strictObject({ method: z.string(), params: z.record(z.string(), z.unknown()).optional() });
type Request = z.infer<typeof requestSchema>;

function capabilityFor({ method, params }: Request): string | undefined {
  if (method === 'elicitation/create') return `elicitation.${params?.mode ?? 'form'}`;
  if (method === 'sampling/createMessage') return params?.tools ? 'sampling.tools' : 'sampling';
  return method === 'roots/list' ? 'roots' : undefined;
}

/** A real tool cannot go on without its answer, so a refusal does not get the reply. */
function proceed(call: Call, next: Handler, answer: unknown): ReturnType<Handler> {
  const given = isObject(answer) && (answer.action ?? 'accept') === 'accept';
  return given ? next(call) : errorResult('The client gave no answer, or refused.');
}

function askStateless(call: Call, next: Handler, { method, params = {} }: Request): ReturnType<Handler> {
  const answer = dig(call.params, 'inputResponses', INPUT_KEY);
  if (isObject(answer)) return proceed(call, next, answer);
  const { elicitationId: _handshakeOnly, ...rest } = params;
  return { resultType: 'input_required', inputRequests: { [INPUT_KEY]: { method, params: rest } } };
}

/** Anything that parses, trims or re-encodes the state will change it. */
function stateOf(round: number): string {
  return ` {"round": ${round}.0, "text": "é+/=%20\\u0041"} `;
}

export const REQUESTS = {
  'ask-client': behaviour({
    revision: 2,
    summary:
      'A tool call first asks the client for `method`: by a request after a handshake, else by `input_required`. An undeclared capability gets a tool error after a handshake, else the error -32021. `sameId` reuses the id of the call; `standalone` sends it on the GET stream.',
    options: requestSchema.extend({ sameId: z.boolean().optional(), standalone: z.boolean().optional() }),
    start: ({ sameId, standalone, ...request }, fixture) =>
      onToolCall(undefined, async (call, next): Promise<JsonObject> => {
        const { session, link } = call;
        const needed = capabilityFor(request);
        if (needed && !clientDeclares(call, needed)) {
          const refusal = missingCapability(needed);
          if (call.stateless) throw refusal;
          return errorResult(refusal.message);
        }
        if (call.stateless) return askStateless(call, next, request);
        if (standalone && !(await fixture.progress.until(() => session.reachable, GRACE_MS))) {
          return errorResult('The client has opened no stream for messages outside a request.');
        }
        const asked = { ...request, ...(sameId ? { id: call.id } : {}) };
        const response = await session.ask(asked, standalone ? session.push : link.send, fixture.answerMs);
        return proceed(call, next, response?.result);
      }),
  }),

  'request-state': behaviour({
    revision: 1,
    summary:
      'A stateless tool call takes this many `rounds` of `input_required`, each with a state to echo and nothing else.',
    options: z.strictObject({ rounds: z.int().min(1).max(10) }),
    start: ({ rounds }) =>
      onToolCall(undefined, (call, next) => {
        const states = [undefined, ...Array.from({ length: rounds }, (_none, index) => stateOf(index + 1))];
        const round = states.indexOf(call.params.requestState as string | undefined);
        if (round === -1) throw new RpcError(ERROR.invalidParams, 'requestState is not the one that was given');
        return round === rounds ? next(call) : { resultType: 'input_required', requestState: states[round + 1] };
      }),
  }),
};
