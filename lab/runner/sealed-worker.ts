// The process in which sealed tests run.

import { serveParent } from '../system/worker.ts';
import type { OnEvent } from './events.ts';
import { execute } from './execute.ts';
import type { PlannedTest, RunConfig } from './plan.ts';

serveParent(([tests, config]: [PlannedTest[], RunConfig], signal, onEvent: OnEvent) =>
  execute(tests, config, onEvent, signal),
);
