// The grammar of the commands for a server's author.
import { type Command, Option } from 'commander';
import { SUITE_NAMES } from '../bench/suites/names.ts';
import { each, JUNIT, number, RESULTS } from './flags.ts';

const MODES = [
  ['--look-only', 'run no tool at all'],
  ['--owner', 'also run unlabelled tools whose names plainly only read'],
  ['--run-unlabeled', 'run every tool that is not named or labelled as dangerous; for a test copy'],
] as const;

/** The ways to name a server, to get into it, and to say which of its tools may run. */
function takesServer(command: Command): Command {
  command
    .argument('[url]', "the server's address")
    .option('--stdio <command>', 'a command that starts the server')
    .option('--config <file>', "a client's configuration file, or a registry's server.json")
    .option('--server <name>', 'which server of that file')
    .option('--header <name: value>', 'an HTTP header to send; may be repeated', each)
    .option('--env <name[=value]>', 'a variable to give the server; may be repeated', each)
    .option('--login', 'sign in with OAuth, in your browser, if the server asks')
    .option('--client-id <id>', 'with --login, a client that is registered already');
  const modes = MODES.map(([flag, description]) => new Option(flag, description));
  for (const mode of modes)
    command.addOption(mode.conflicts(modes.filter((other) => other !== mode).map((other) => other.attributeName())));
  return command;
}

export function addServerCommands(lab: Command): void {
  takesServer(
    lab.command('audit').description('test any MCP server and score it; by default only its read-only tools run'),
  )
    .option('--timeout <seconds>', 'the longest that one answer may take (default: 10)', number)
    .option('--min-score <n>', 'exit with 1 if the score is lower', number)
    .option('--html <file>', 'also write the report as one page, with the recording')
    .option('--json', 'print the report as one object, with the recording')
    .action(async (url, flags) => (await import('./commands/audit.ts')).auditCommand(url, flags));

  takesServer(
    lab.command('check').description("show your server to real clients, and report what each one's model gets"),
  )
    .option('--client <id[@version]>', 'a client with a model (default: the main agents); may be repeated', each)
    .option('--call <tool>', 'one more tool that may run, unless it sounds destructive')
    .option('--with <json>', "that call's arguments")
    .option('--static', 'start no client, and predict from the published matrix')
    .option('--jobs <n>', 'clients at a time, each with its own copy of a server on stdio (default: 1)', number)
    .option('--timeout <seconds>', 'the longest that the server may take to list its tools (default: 10)', number)
    .option('--baseline <file>', 'exit with 1 if a finding is not in this file, or the file is stale')
    .option('--update-baseline [file]', 'write what this check finds into the baseline')
    .option('--html <file>', 'also write the report as one page, with the recordings')
    .option(...JUNIT)
    .option('--json', 'print the report as one object, with the recordings')
    .action(async (url, flags) => (await import('./commands/check.ts')).checkCommand(url, flags));

  const bench = lab
    .command('bench')
    .description('install servers, time five real tasks on each, check their effects, and store the numbers')
    .argument('[server...]', 'ID[@VERSION], as "list servers" shows them; npm:PACKAGE; or the path of an adapter')
    .option('--stdio <command>', 'your own server; it may hold {{dir}}, {{sqlite}}, {{postgres}} or {{chromium}}')
    .addOption(
      new Option('--suite <name>', 'the tasks to run; with none, it only connects and classifies').choices(SUITE_NAMES),
    )
    .option('--name <id>', 'what to call that server in results')
    .option('--env <name[=value]>', 'a setting to give that server; may be repeated', each)
    .option('--key <name>', 'the variable that it takes an API key from')
    .option('--repeat <n>', "start each server this many times, and give each task's spread", number)
    .option('--timeout <seconds>', 'the longest that a task may take (default: 30)', number)
    .option(...RESULTS)
    .option('--json', 'print one result a line')
    .action(async (servers, flags) => (await import('./commands/bench.ts')).benchCommand(servers, flags));

  bench
    .command('discover')
    .description(
      'search npm, GitHub and the official list for servers, and try the new ones; takes --results and --json',
    )
    .option('--limit <n>', 'how many candidates to decide (default: 20)', number)
    .option('--pages <n>', 'how many pages of each search to read (default: 4)', number)
    .action(async (_, command) => (await import('./commands/bench.ts')).discoverCommand(command.optsWithGlobals()));

  bench
    .command('queue')
    .description('print what discovery queued, and what it rejected and why; takes --results and --json')
    .action(async (_, command) => (await import('./commands/bench.ts')).queueCommand(command.optsWithGlobals()));
}
