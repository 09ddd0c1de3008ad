// A project file stands in for the flags that are not given.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { PROJECT_FILE } from '../system/paths.ts';

/** Every command that has --results takes its results and its cases from the project, and is handed the rest as `loaded`. */
export async function applyProject(_program: Command, action: Command): Promise<void> {
  // "bench queue" takes the flags of "bench".
  const command = action.parent?.options.some(({ long }) => long === '--project') ? action.parent : action;
  const has = (name: string): boolean => command.options.some((option) => option.attributeName() === name);
  const file: string | undefined =
    command.getOptionValue('project') ?? (existsSync(PROJECT_FILE) ? PROJECT_FILE : undefined);
  if (file === undefined || !has('project')) return;
  const project = await (await import('../runner/vendor/project.ts')).loadProject(file);
  command.setOptionValue('loaded', project);
  for (const [name, value] of Object.entries({ results: project.results, cases: project.casesDir }))
    if (has(name) && command.getOptionValue(name) === undefined) command.setOptionValue(name, value);
}
