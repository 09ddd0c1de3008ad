// The process in which sealed tests run.

import type { OnEvent } from './events.ts';
import { execute } from './execute.ts';
import type { Conditions, Planned } from './plan.ts';
import { serveParent } from './worker.ts';

serveParent(([tests, conditions]: [Planned[], Conditions], signal, onEvent: OnEvent) =>
  execute(tests, conditions, onEvent, signal),
);
