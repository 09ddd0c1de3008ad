// Behaviours in which waiting is the case.
import { z } from 'zod';
import type { FixtureSessionContext } from '../context/call.ts';
import { GRACE_MS } from '../context/waiting.ts';
import { behaviour, ON, onToolCall } from './behaviour.ts';

const ms = z.int().min(0).max(3_600_000);

export const TIMING = {
  'slow-start': behaviour({
    revision: 1,
    summary: 'Each server process answers nothing until `ms` after its first request.',
    options: z.strictObject({ ms }),
    start(options, fixture) {
      const ready = new WeakMap<FixtureSessionContext, Promise<void>>();
      return {
        async receive(call, next) {
          if (!ready.has(call.session)) {
            fixture.stallsUntil = performance.now() + options.ms;
            ready.set(call.session, fixture.progress.pause(options.ms));
          }
          await ready.get(call.session);
          return next(call);
        },
      };
    },
  }),

  'slow-call': behaviour({
    revision: 1,
    summary: 'A tool call takes `ms`.',
    options: z.strictObject({ ms }),
    start: (options, fixture) =>
      onToolCall(undefined, async (call, next) => {
        await fixture.progress.pause(options.ms);
        return next(call);
      }),
  }),

  'reverse-order': behaviour({
    revision: 1,
    summary: 'Holds the first tool call until a second has been answered, or the grace period passes.',
    options: ON,
    start(_on, fixture) {
      let calls = 0;
      return onToolCall(undefined, async (call, next) => {
        if (++calls === 1) {
          await fixture.progress.until(() => fixture.answered.has('tools/call'), GRACE_MS);
          // The second answer is on its way to the wire, and has to get there first.
          await new Promise(setImmediate);
        }
        return next(call);
      });
    },
  }),
};
