#!/usr/bin/env node
import { EXIT } from './exit.ts';
import { writtenHelp } from './help.ts';

// A reader that has seen enough, such as `head`, is no reason to abandon a run.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exitCode = EXIT.failed;
  });
}

const help = writtenHelp(process.argv.slice(2));
if (help) process.stdout.write(help);
else await import('./dispatch.ts');
