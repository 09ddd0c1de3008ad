import type { Command } from 'commander';
import { checkOutput } from '../system/outputs.ts';

const OUTPUTS = /^--(out|html|junit|summary|update-baseline) [<[]file[>\]]$/;

/** Every flag that names a file to write is checked before its command starts. */
export function checkOutputFlags(_program: Command, command: Command): void {
  for (const option of command.options.filter(({ flags }) => OUTPUTS.test(flags))) {
    const given: unknown = command.getOptionValue(option.attributeName());
    const file: unknown = given === true ? command.getOptionValue('baseline') : given;
    if (typeof file === 'string') checkOutput(`--${option.name()}`, file);
  }
}
