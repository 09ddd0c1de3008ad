// The public API of the package. docs/api.md describes it.
export type { Driver } from '../clients/driver.ts';
export type { Revision, Transport } from '../fixture-server/revisions.ts';
export { loadCases } from './cases/load.ts';
export type { Ask, Case, Definition, Step, Test } from './cases/schema.ts';
export { type Client, loadClients } from './drivers/load.ts';
export { LabError, UsageError } from './errors.ts';
export { JUDGE_VERSION, judge } from './judge/judge.ts';
export type { Status, Verdict } from './judge/verdict.ts';
export type { Recording } from './judge/view.ts';
export type { Event } from './recording/events.ts';
export type { RunEvent } from './run/events.ts';
export type { RunOptions } from './run/options.ts';
export { type RunReport, run } from './run/run.ts';
export type { Cell } from './store/cells.ts';
export { type ExportOptions, exportResults } from './store/export.ts';
export { findResult, type HistoryEntry, history, matrix, retract } from './store/queries.ts';
export type { Result, Retraction, Summary } from './store/result.ts';
export { type Verification, verify } from './store/verify.ts';
