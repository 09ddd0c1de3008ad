import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import picomatch from 'picomatch';
import { type Breach, CASE_ID, type Case, caseFileSchema, dependencyOf } from '../cases/schema.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';
import { readYamlFile } from '../system/yaml-file.ts';
import { unique } from '../util/collections.ts';
import { digestOf } from '../util/digest.ts';
import { messageOf, suggestion, UsageError, unknownName } from '../util/errors.ts';
import { reviewCase } from './review.ts';
import { revisionsUsed } from './uses.ts';

const BUILT_IN = join(PACKAGE_ROOT, 'cases');
const EXTENSION = /\.ya?ml$/i;

export function loadCase(id: string, file: string): Case {
  if (!CASE_ID.test(id)) {
    throw new UsageError(`${file}: a case's path is its id, so use only letters, digits, ".", "-" and "_" in it.`);
  }
  const { title, why, advice, spec, tags, ...rest } = readYamlFile(file, caseFileSchema, reviewCase);
  const demanded = spec.level === 'must' || spec.level === 'should';
  const plainRule = demanded && !rest.rules && { rules: [{ level: spec.level as Breach, url: spec.url }] };
  const test = { ...rest, ...plainRule, uses: revisionsUsed(rest) };
  return { id, hash: digestOf(test), title, why, advice, spec, tags, test };
}

/** The files of a folder of cases, by id. */
export function caseFiles(folder: string = BUILT_IN): Map<string, string> {
  let names: string[];
  try {
    names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  } catch (error) {
    throw new UsageError(`${folder}: cannot be read as a folder of cases: ${messageOf(error)}`);
  }
  const files = new Map<string, string>();
  for (const name of names.map((each) => each.replaceAll(sep, '/')).sort()) {
    if (!EXTENSION.test(name) || /(^|\/)\./.test(name)) continue;
    const id = name.replace(EXTENSION, '');
    if (files.has(id)) throw new UsageError(`${join(folder, name)}: has the same id as ${files.get(id)}.`);
    files.set(id, join(folder, name));
  }
  if (files.size === 0) throw new UsageError(`${folder}: holds no case. A case is a file GROUP/NAME.yaml.`);
  return files;
}

/** The ids that match any pattern, in the patterns' order. A group's name stands for all of its cases. */
export function matchCaseIds(ids: string[], patterns: string[]): string[] {
  const matched = patterns.flatMap((pattern) => {
    const found = pattern
      ? ids.filter((id) => picomatch.isMatch(id, [pattern, `${pattern.replace(/\/$/, '')}/**`]))
      : [];
    if (found.length === 0) throw unknownName('case', pattern, ids, '"mcp-lab list cases" shows them all.');
    return found;
  });
  return unique(matched);
}

/**
 * The cases of a folder, by default the lab's own, that match the patterns.
 * @throws UsageError that names every broken file among them.
 */
export function loadCases(options: { folder?: string | undefined; patterns?: string[] | undefined } = {}): Case[] {
  const files = caseFiles(options.folder);
  const ids = options.patterns?.length ? matchCaseIds([...files.keys()], options.patterns) : [...files.keys()];
  const problems: string[] = [];
  const cases = ids.flatMap((id) => {
    try {
      return [loadCase(id, files.get(id) as string)];
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      problems.push(error.message);
      return [];
    }
  });
  if (problems.length > 0) throw new UsageError(problems.join('\n'));
  return cases;
}

/** @throws UsageError unless the pattern matches exactly one case. */
export function loadOneCase(pattern: string, folder?: string): Case {
  const [only, ...more] = loadCases({ folder, patterns: [pattern] });
  if (!only || more.length > 0) throw new UsageError(`"${pattern}" matches ${more.length + 1} cases. Name one.`);
  return only;
}

/** The case that another requires: one of the same folder, or else one of the lab's own. */
export function loadRequiredCase({ id, test: { requires = '' } }: Case, folder?: string): Case {
  const files = new Map([...caseFiles(), ...caseFiles(folder)]);
  const field = `${files.get(id) ?? id}: requires`;
  const file = files.get(requires);
  if (!file) throw new UsageError(`${field}: there is no case "${requires}".${suggestion(requires, files.keys())}`);
  const required = loadCase(requires, file);
  const further = dependencyOf(required.test);
  if (further)
    throw new UsageError(`${field}: ${requires} depends on ${further} in turn. Name a case that stands alone.`);
  return required;
}
