// Notifications during a tool call. Where the client has not asked for them, the fixture keeps its reply back, so that
// the marker never credits a client for surviving what it was not sent.
import { z } from 'zod';
import type { Call } from '../context/call.ts';
import { dig, type JsonObject } from '../protocol/json.ts';
import { errorResult } from '../protocol/results.ts';
import { META } from '../protocol/revisions.ts';
import { behaviour, ON, onToolCall } from './behaviour.ts';

export const UNKNOWN_NOTIFICATION = { jsonrpc: '2.0', method: 'notifications/lab/unknown', params: {} };

function notify({ link }: Call, method: string, params: JsonObject): void {
  link.send({ jsonrpc: '2.0', method, params });
}

export const NOTIFICATIONS = {
  progress: behaviour({
    revision: 1,
    summary: 'A tool call reports progress `steps` times, `ms` apart. One with no progress token gets an error result.',
    options: z.strictObject({ steps: z.int().min(1).max(1000), ms: z.int().min(0).max(60_000) }),
    start: ({ steps, ms }, fixture) =>
      onToolCall(undefined, async (call, next) => {
        const progressToken = dig(call.params, '_meta', 'progressToken');
        if (progressToken === undefined) return errorResult('The call carried no progress token.');
        for (let progress = 1; progress <= steps && !call.signal.aborted; progress++) {
          notify(call, 'notifications/progress', { progressToken, progress, total: steps });
          await fixture.progress.pause(ms);
        }
        return next(call);
      }),
  }),

  logs: behaviour({
    revision: 1,
    summary:
      'A tool call logs, at the level that the client set. A stateless one that names no level gets an error result.',
    options: ON,
    start(_on, fixture) {
      let sessionLevel: unknown = 'info';
      fixture.declare('logging');
      fixture.methods.set('logging/setLevel', {
        only: 'handshake',
        handle({ params }) {
          sessionLevel = params.level;
          return {};
        },
      });
      return onToolCall(undefined, (call, next) => {
        const level = call.stateless ? dig(call.params, '_meta', META.logLevel) : sessionLevel;
        if (level === undefined) return errorResult('The call asked for no log messages, so none may be sent.');
        for (const data of ['Working.', { step: 2 }])
          notify(call, 'notifications/message', { level, logger: 'fixture', data });
        return next(call);
      });
    },
  }),

  'unknown-notification': behaviour({
    revision: 1,
    summary: 'A tool call first sends a notification that no revision defines.',
    options: ON,
    start: () =>
      onToolCall(undefined, (call, next) => {
        call.link.send(UNKNOWN_NOTIFICATION);
        return next(call);
      }),
  }),
};
