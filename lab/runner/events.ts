import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Result } from '../store/result.ts';
import type { ShardSummary } from './shard.ts';

/** Names a test in a run's events. */
export interface TestLabel {
  client: string;
  case: string;
  transport: Transport;
}

/** What a run reports as it goes. */
export type RunEvent =
  /** Only where a shard was asked for. */
  | { type: 'shard'; shard: ShardSummary }
  | { type: 'installing'; client: string }
  | { type: 'install-failed'; client: string; reason: string }
  /** With `test`, it turned out only once the test had started. */
  | { type: 'not-applicable'; client: string; case: string; reason: string; test?: TestLabel }
  /** The client lacks a toolchain, or failed the plain tool call. `tests` that were planned will not run. */
  | { type: 'skipped'; client: string; reason: string; tests?: number }
  /** More tests are to run: the plan, or one that is run again. */
  | { type: 'planned'; tests: number }
  | { type: 'started'; test: TestLabel }
  /** A case that nobody asked for was run and stored, since another requires it. */
  | { type: 'required'; test: TestLabel; result: Result }
  /** The result is on disk by now. */
  | { type: 'result'; test: TestLabel; result: Result };

export type OnEvent = (event: RunEvent) => void;
