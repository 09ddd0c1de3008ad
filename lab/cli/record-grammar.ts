// The grammar of the commands that look after the stored results.
import type { Command } from 'commander';
import { CASES, each, JSON_REPORT, RESULT_ID, RESULTS } from './flags.ts';

export function addRecordCommands(lab: Command): void {
  lab
    .command('export')
    .description('write compat.json, and matrix.json beside it')
    .option('--out <file>', 'the file to write (default: compat.json)')
    .option('--full', 'put every result whole into that file, whatever its size')
    .option(...CASES)
    .option(...RESULTS)
    .option(...JSON_REPORT)
    .action(async (flags) => (await import('./commands/record.ts')).exportCommand(flags));

  lab
    .command('verify')
    .description('check every digest, and that each verdict follows from its recording')
    .option(...RESULTS)
    .option(...JSON_REPORT)
    .action(async (flags) => (await import('./commands/record.ts')).verifyCommand(flags));

  lab
    .command('import')
    .description('check results from another operator or machine, and take in those that hold')
    .argument(
      '<file...>',
      'a submission, a compat.json, a run\'s .jsonl, the output of "run --json" or a results folder',
    )
    .option('--from <name>', 'who sent them (default: the name that they give)')
    .option('--own', "they are from this lab's own machines: store them unmarked, with the records that amend them")
    .option(...CASES)
    .option(...RESULTS)
    .option(...JSON_REPORT)
    .action(async (files, flags) => (await import('./commands/record.ts')).importCommand(files, flags));

  lab
    .command('rejudge')
    .description("judge the stored recordings by today's rules, and append the verdicts that differ")
    .option('--check', 'append nothing, and exit with 1 if there is anything to append')
    .option(...CASES)
    .option(...RESULTS)
    .option(...JSON_REPORT)
    .action(async (flags) => (await import('./commands/amend.ts')).rejudgeCommand(flags));

  lab
    .command('retract')
    .description('withdraw a result, or all those of a client or a case, by appending a record')
    .argument('[id]', RESULT_ID)
    .option('--client <id[@version]>', 'every result of this client; may be repeated', each)
    .option('--case <glob>', 'every result of these cases, or with --client of both; may be repeated', each)
    .requiredOption('--reason <text>', 'why it is withdrawn')
    .option(...RESULTS)
    .option('--json', 'print one retraction a line')
    .action(async (id, flags) => (await import('./commands/amend.ts')).retractCommand(id, flags));

  lab
    .command('equate')
    .description('declare that two hashes mean the same; with none, list those that make cells stale')
    .argument('[from]', 'the hash that the stored results have, or the start of it')
    .argument('[to]', "today's hash")
    .option('--reason <text>', 'why the change cannot alter a recording')
    .option(...CASES)
    .option(...RESULTS)
    .option('--json', 'print one object a line')
    .action(async (from, to, flags) => (await import('./commands/amend.ts')).equateCommand(from, to, flags));

  lab
    .command('pack')
    .description('compress the runs that later ones have superseded, without loss')
    .option(...CASES)
    .option(...RESULTS)
    .option(...JSON_REPORT)
    .action(async (flags) => (await import('./commands/record.ts')).packCommand(flags));
}
