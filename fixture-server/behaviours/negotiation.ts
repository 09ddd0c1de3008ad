// Oddities in how a connection opens.
import { z } from 'zod';
import { aborted } from '../context/waiting.ts';
import { dig } from '../protocol/json.ts';
import { ERROR, type Payload, RpcError } from '../protocol/jsonrpc.ts';
import { META } from '../protocol/revisions.ts';
import { behaviour, ON } from './behaviour.ts';

function namesVersion(params: unknown): boolean {
  return dig(params, '_meta', META.version) !== undefined;
}

function isProbe(payload: Payload | undefined): boolean {
  return payload?.messages.some((message) => message.type === 'request' && namesVersion(message.params)) ?? false;
}

export const NEGOTIATION = {
  'probe-answer': behaviour({
    revision: 1,
    summary: 'Meets a stateless request with `error` (-32600, or on HTTP a bare 400) or with `silence`.',
    options: z.enum(['error', 'silence']),
    start: (answer) => ({
      async receive(call, next) {
        if (!namesVersion(call.params)) return next(call);
        if (answer === 'silence') await aborted(call.signal);
        throw new RpcError(ERROR.invalidRequest, 'Invalid request');
      },
      http(exchange, payload) {
        if (isProbe(payload) && answer === 'error') exchange.respond(400);
        return isProbe(payload);
      },
    }),
  }),

  'refuse-first-version': behaviour({
    revision: 1,
    summary:
      'Answers the first stateless request with -32022 and the versions that it speaks, and serves those that follow.',
    options: ON,
    start(_on, fixture) {
      let refused = false;
      return {
        receive(call, next) {
          if (refused || !call.stateless) return next(call);
          refused = true;
          throw fixture.unsupportedVersion(String(dig(call.params, '_meta', META.version)));
        },
      };
    },
  }),

  'counter-offer': behaviour({
    revision: 1,
    summary: 'Answers `initialize` with this version, whatever was offered.',
    options: z.string(),
    start: (protocolVersion) => ({
      answer: async (call, next) => ({
        ...(await next(call)),
        ...(call.method === 'initialize' ? { protocolVersion } : {}),
      }),
    }),
  }),
};
