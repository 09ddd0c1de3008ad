// The command line's grammar. A command's code is loaded only when it runs.
import { Argument, Command, Option } from 'commander';
import { TRANSPORTS } from '../../fixture-server/protocol/revisions.ts';
import { safeLines } from '../report/terminal.ts';
import { LAB_VERSION, PROJECT_FILE } from '../system/paths.ts';
import { CASE, CASES, each, JSON_REPORT, JUNIT, number, port, REPOSITORY, RESULT_ID, RESULTS, shard } from './flags.ts';
import { checkOutputFlags } from './output-flags.ts';
import { applyProject } from './project-flags.ts';
import { addRecordCommands } from './record-grammar.ts';
import { addServerCommands } from './server-grammar.ts';
import { addVendorCommands } from './vendor-grammar.ts';

export function program(): Command {
  const lab = new Command('mcp-lab')
    .description('Tests what MCP clients really support, and decides each result from a recording of the wire.')
    .version(LAB_VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(safeLines(text)) });

  lab
    .command('run')
    .description('run tests and store their results; with no arguments, the three core clients on the three core cases')
    .option('--client <id[@version]>', 'a client to test, on every case unless some are named; may be repeated', each)
    .option(
      '--profile <name>',
      'run each client in this profile (default: default; with --all, every one); may be repeated',
      each,
    )
    .option('--client-path <path>', "a local build to run with that one client's driver")
    .option('--command <line>', 'your own client: a shell command, run once a test')
    .option('--name <id[@version]>', 'what to call that client in results (default: command)')
    .option('--env <name[=value]>', 'a variable to pass to that command; may be repeated', each)
    .option(...CASE)
    .option(...CASES)
    .option('--all', 'every client and every case')
    .option('--slow', 'also the cases that wait for minutes')
    .addOption(new Option('--transport <name>', 'only this transport').choices(TRANSPORTS))
    .option('--missing', 'only the cells that have no result, or a stale one')
    .option('--shard <k/n>', 'only the kth of n parts of the plan, which take about as long as each other', shard)
    .option('--repeat <n>', 'run each test this many times', number)
    .option('--jobs <n>', 'tests at a time (default: one a core, at most 8)', number)
    .option('--timeout <seconds>', 'the longest that a client may run (default: 60; live, 180)', number)
    .addOption(
      new Option('--model <mode>', 'the scripted model, or your own provider and key').choices(['stand-in', 'live']),
    )
    .option('--model-url <url>', "with a live model, the provider's address")
    .option('--model-name <name>', "with a live model, the model to use in place of the driver's")
    .option(...RESULTS)
    .option('--out <file>', 'where to export afterwards (default: compat.json; with --results or --shard, nowhere)')
    .option('--json', 'print one result a line, as each is stored')
    .option('--baseline <file>', 'exit with 1 if a cell is worse than this file says, or the file is stale')
    .option('--no-baseline', "leave the project's baseline aside")
    .option('--update-baseline [file]', 'write what this run finds into the baseline')
    .option(...JUNIT)
    .option('--summary <file>', 'write a Markdown summary, for a job page or a pull request')
    .action(async (flags) => (await import('./commands/run.ts')).runCommand(flags));

  lab
    .command('operate')
    .description('test a desktop or hosted client by hand, guided by a console in your browser')
    .argument('<client>', 'an operator script, as "list scripts" shows them; "other" for any client')
    .option('--case <glob>', 'these cases in place of the short default set; may be repeated', each)
    .option(...CASES)
    .addOption(new Option('--transport <name>', 'default: stdio, where the client has it').choices(['stdio', 'http']))
    .option('--port <n>', "on HTTP, the fixture's port", port)
    .option('--public-url <url>', 'the address at which your own tunnel shows that port, for a hosted client')
    .option('--print', 'print the whole script as Markdown, and start nothing')
    .option('--fresh', 'start a new session, in place of resuming one that was left')
    .option('--no-open', "do not open a browser; only print the console's address")
    .option('--out <file>', 'where to write the file to submit (default: a new file in the working folder)')
    .option('--repository <url>', "where results are submitted (default: the working folder's GitHub remote)")
    .option(...RESULTS)
    .action(async (client, flags) => (await import('./commands/operate.ts')).operateCommand(client, flags));

  lab
    .command('matrix')
    .description('print the current table')
    .option('--client <id[@version]>', 'only this client; may be repeated', each)
    .option(...CASE)
    .option(...CASES)
    .option(...RESULTS)
    .option('--json', 'print one cell a line')
    .action(async (flags) => (await import('./commands/matrix.ts')).matrixCommand(flags));

  lab
    .command('show')
    .description('print one result: its steps, and the messages that prove them')
    .argument('<id>', RESULT_ID)
    .option('--full', 'print every message whole')
    .option(...CASES)
    .option(...RESULTS)
    .option('--json', 'print the result as it is stored')
    .action(async (id, flags) => (await import('./commands/show.ts')).showCommand(id, flags));

  lab
    .command('history')
    .description("print a client's results, oldest first")
    .argument('<client>', 'ID or ID@VERSION')
    .argument('[case]', 'a case id or glob')
    .option(...CASES)
    .option(...RESULTS)
    .option('--json', 'print one result a line, without its traffic')
    .action(async (client, glob, flags) => (await import('./commands/history.ts')).historyCommand(client, glob, flags));

  lab
    .command('site')
    .description('build the static site from the results')
    .option('--out <dir>', 'the folder to write (default: site)')
    .option(...REPOSITORY)
    .option('--base-url <url>', 'where the site will be published, for the links in its feed and in disputes')
    .option(...CASES)
    .option(...RESULTS)
    .option(...JSON_REPORT)
    .action(async (flags) => (await import('./commands/site.ts')).siteCommand(flags));

  lab
    .command('serve')
    .description('show the site on this machine')
    .option('--port <n>', 'the port to listen on (default: 4173, or a free one)', port)
    .option(...REPOSITORY)
    .option(...CASES)
    .option(...RESULTS)
    .action(async (flags) => (await import('./commands/site.ts')).serveCommand(flags));

  addRecordCommands(lab);
  addVendorCommands(lab);
  addServerCommands(lab);

  lab
    .command('list')
    .description("list the cases, the clients, the operators' scripts, and the servers to benchmark")
    .addArgument(new Argument('[what]').choices(['cases', 'clients', 'scripts', 'servers']))
    .option(...CASES)
    .option('--json', 'print one object a line')
    .action(async (what, flags) => (await import('./commands/list.ts')).listCommand(what, flags));

  lab
    .command('case')
    .description('work on cases')
    .command('new')
    .description('write a working case to start from')
    .argument('<id>', 'GROUP/NAME')
    .option('--cases <dir>', 'the folder to write it in (default: cases)')
    .action(async (id, flags) => (await import('./commands/scaffold.ts')).newCaseCommand(id, flags));

  lab
    .command('client')
    .description('work on drivers')
    .command('new')
    .description('write a driver to start from, in clients/ID')
    .argument('<id>', "the client's id")
    .action(async (id) => (await import('./commands/scaffold.ts')).newClientCommand(id));

  lab
    .command('doctor')
    .description('say what is installed, and what is missing and how to get it')
    .option(...RESULTS)
    .option('--json', 'print one finding a line')
    .action(async (flags) => (await import('./commands/doctor.ts')).doctorCommand(flags));

  for (const command of lab.commands.flatMap((parent) => [parent, ...parent.commands])) {
    if (command.options.some(({ long }) => long === '--results' || long === '--cases'))
      command.option('--project <file>', `the project file (default: ${PROJECT_FILE}, if it is there)`);
  }
  return lab.hook('preAction', applyProject).hook('preAction', checkOutputFlags);
}
