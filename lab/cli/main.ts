#!/usr/bin/env node
// Runs the command that was asked for, and turns what it throws into a message and an exit status.
import { CommanderError } from 'commander';
import { complain } from '../report/terminal.ts';
import { codeOf, LabError, UsageError } from '../util/errors.ts';
import { EXIT } from './exit.ts';
import { program } from './program.ts';

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (!(error instanceof Error)) complain(String(error));
  else
    complain(
      error instanceof UsageError || error instanceof LabError || codeOf(error) ? error.message : `${error.stack}`,
    );
  return error instanceof UsageError ? EXIT.usage : EXIT.failed;
}

// A reader that has seen enough, such as `head`, is no reason to abandon a run.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exitCode = EXIT.failed;
  });
}

// Node's own status for an uncaught error is 1, which here would mean a failed gate.
process.on('uncaughtException', (error) => process.exit(report(error)));

try {
  await program().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
