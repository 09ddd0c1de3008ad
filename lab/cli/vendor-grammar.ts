// The grammar of the commands for a client's vendor.
import { type Command, Option } from 'commander';
import { TRANSPORTS } from '../../fixture-server/protocol/revisions.ts';
import { PROJECT_FILE } from '../system/paths.ts';
import { CASE, CASES, number, port, RESULT_ID, RESULTS } from './flags.ts';

export function addVendorCommands(lab: Command): void {
  const transport = (): Option => new Option('--transport <name>', "default: the case's first").choices(TRANSPORTS);

  lab
    .command('init')
    .description(`write ${PROJECT_FILE}, to test your own client in its own repository`)
    .argument('[id]', "the client's id (default: the folder's name)")
    .option('--command <line>', 'run the client by this shell command, in place of a driver')
    .action(async (id, flags) => (await import('./commands/vendor.ts')).initCommand(id, flags));

  lab
    .command('diff')
    .description(
      'compare two versions, profiles or clients: the cells that changed, and where the recordings first differ',
    )
    .argument('<a>', "CLIENT[@VERSION][:PROFILE], or a result's id")
    .argument('<b>', 'the same')
    .option(...CASE)
    .option(...CASES)
    .option(...RESULTS)
    .option('--json', 'print one difference a line')
    .action(async (a, b, flags) => (await import('./commands/diff.ts')).diffCommand(a, b, flags));

  lab
    .command('bisect')
    .description("find the release in which a client's result changed")
    .argument('<client>', 'a client, as "list clients" shows them')
    .argument('<case>', "a case's id")
    .requiredOption('--good <version>', 'a release in which it works; the later one, to find a fix')
    .requiredOption('--bad <version>', 'a release in which it does not')
    .option('--profile <name>', 'run the client in this profile')
    .addOption(transport())
    .option('--timeout <seconds>', 'the longest that a client may run (default: 60)', number)
    .option(...CASES)
    .option(...RESULTS)
    .option('--json', 'print the finding as one object')
    .action(async (id, caseId, flags) => (await import('./commands/bisect.ts')).bisectCommand(id, caseId, flags));

  lab
    .command('report')
    .description('write a result as a bug report, in Markdown')
    .argument('<id>', RESULT_ID)
    .option('--out <file>', 'the file to write (default: standard output)')
    .option(...CASES)
    .option(...RESULTS)
    .action(async (id, flags) => (await import('./commands/vendor.ts')).reportCommand(id, flags));

  lab
    .command('fixture')
    .description('serve one case until stopped, and print its traffic as it comes')
    .argument('<case>', "a case's id")
    .addOption(transport())
    .option('--port <n>', 'serve HTTP on this port, at an address that stays the same', port)
    .option('--full', 'print every message whole')
    .option(...CASES)
    .option('--json', 'print how to connect, and then one event a line')
    .action(async (id, flags) => (await import('./commands/vendor.ts')).fixtureCommand(id, flags));
}
