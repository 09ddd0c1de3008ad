// Checks on how the client starts and ends a stdio server.
import { plural } from '../../util/text.ts';
import { check, met, metIfFinished, NO_OPTIONS, unmet } from './check.ts';

const NEVER_STARTED = 'the server was never started';

export const PROCESS_CHECKS = {
  started: check({
    revision: 1,
    summary: 'The client starts the server as a process, which it does only on stdio.',
    options: NO_OPTIONS,
    run(view) {
      const [start] = view.of('server-start');
      return start ? met(start) : unmet(NEVER_STARTED);
    },
  }),

  'not-restarted': check({
    revision: 1,
    summary: 'The server crashes, and the client finishes without starting it again.',
    options: NO_OPTIONS,
    run(view) {
      const crash = view.of('server-stop').find(({ how }) => how === 'crashed');
      if (!crash) return unmet('the server never crashed');
      const again = view.of('server-start').find(({ seq }) => seq > crash.seq);
      return again ? unmet('it was started again', crash, again) : metIfFinished(view, crash);
    },
  }),

  'started-as-configured': check({
    revision: 1,
    summary: "Every start of the server has the case's `client.args` and `client.env`, unchanged.",
    options: NO_OPTIONS,
    run(view, _options, { client = {} }) {
      const starts = view.of('server-start');
      for (const start of starts) {
        if (JSON.stringify(start.args) !== JSON.stringify(client.args ?? []))
          return unmet(`the arguments came as ${JSON.stringify(start.args)}`, start);
        const [name] = Object.entries(client.env ?? {}).find(([key, value]) => start.env[key] !== value) ?? [];
        if (name) return unmet(`${name} came as ${JSON.stringify(start.env[name]) ?? 'nothing'}`, start);
      }
      return starts.length > 0 ? met(...starts) : unmet(NEVER_STARTED);
    },
  }),

  'key-kept-private': check({
    revision: 1,
    summary: "No variable that the server is started with holds the model's key.",
    options: NO_OPTIONS,
    run(view) {
      const starts = view.of('server-start');
      const leak = starts.find(({ keyIn }) => keyIn.length > 0);
      if (leak) return unmet(`the server was given the key in ${leak.keyIn.join(', ')}`, leak);
      return starts.length > 0 ? metIfFinished(view, ...starts) : unmet(NEVER_STARTED);
    },
  }),

  'started-once': check({
    revision: 1,
    summary: 'The server is started once. It reports how many times it was.',
    options: NO_OPTIONS,
    run(view) {
      const starts = view.of('server-start');
      const text = `server started ${starts.length === 1 ? 'once' : plural(starts.length, 'time')}`;
      const finding = starts.length === 1 ? metIfFinished(view, ...starts) : unmet(text, ...starts);
      return { ...finding, measurement: { value: starts.length, of: 1, unit: 'starts', text } };
    },
  }),

  'stdin-closed': check({
    revision: 1,
    summary: 'Every server process ends because its stdin has closed. It needs the behaviour `outlast-signal`.',
    options: NO_OPTIONS,
    run(view) {
      const stops = view.of('server-stop');
      const other = stops.find(({ how }) => how !== 'stdin-closed');
      if (other?.how === 'signal') return unmet(`the server got ${other.signal} while its stdin was still open`, other);
      if (other) return unmet('the server had no time to see its stdin close', other);
      return stops.length > 0 ? metIfFinished(view, ...stops) : unmet(NEVER_STARTED);
    },
  }),

  'shut-down': check({
    revision: 1,
    summary: 'Every server process sees its stdin close or gets a signal that it can handle, and none is left running.',
    options: NO_OPTIONS,
    run(view) {
      const stops = view.of('server-stop');
      const bad = stops.find(({ how }) => how === 'killed' || how === 'left-running');
      if (bad)
        return unmet(
          bad.how === 'killed' ? 'the server was killed with no chance to clean up' : 'the server outlived the client',
          bad,
        );
      return stops.length > 0 ? metIfFinished(view, ...stops) : unmet(NEVER_STARTED);
    },
  }),
};
