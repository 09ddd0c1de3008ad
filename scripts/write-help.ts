// The last step of the build.
import { writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { HELP_COLUMNS, HELP_FILE } from '../lab/cli/help.ts';
import { program } from '../lab/cli/program.ts';
import { compiled } from '../lab/system/paths.ts';

function helpOf(command: Command, words: string): [string, string][] {
  return [
    [words, command.configureHelp({ helpWidth: HELP_COLUMNS }).helpInformation()],
    ...command.commands.flatMap((each) => helpOf(each, `${words}${each.name()} `)),
  ];
}

writeFileSync(compiled('lab', 'cli', HELP_FILE), JSON.stringify(Object.fromEntries(helpOf(program(), ''))));
