import { suggestion } from '../errors.ts';
import { CHECKS } from '../judge/checks/index.ts';
import type { Problem } from '../yaml-file.ts';
import { labelsIn, PLACEHOLDERS, placeholdersIn } from './placeholders.ts';
import type { Ask, CaseFile, Step } from './schema.ts';

function placeholderProblems(value: unknown, path: PropertyKey[]): Problem[] {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([key, item]) =>
      placeholderProblems(item, [...path, Array.isArray(value) ? Number(key) : key]),
    );
  }
  return placeholdersIn(value).flatMap(({ text, name, kind }) => {
    if (!kind) {
      const known = Object.keys(PLACEHOLDERS);
      const hint = known.includes(name) ? ' See docs/cases.md for its form.' : suggestion(name, known);
      return [{ path, message: `${text} is not a placeholder.${hint}` }];
    }
    const leaks = kind.secret && (path[0] === 'ask' || path[0] === 'client');
    return leaks ? [{ path, message: `${text} would hand the client a marker; only the server may hold one` }] : [];
  });
}

function labelProblems(label: string, labels: string[], path: PropertyKey[]): Problem[] {
  if (labels.includes(label)) return [];
  return [{ path, message: `the server places no marker "${label}".${suggestion(label, labels)}` }];
}

function stepProblems(step: Step, labels: string[], path: PropertyKey[]): Problem[] {
  if ('reaches' in step) return labelProblems(step.reaches, labels, [...path, 'reaches']);
  if ('absent' in step) return labelProblems(step.absent, labels, [...path, 'absent']);
  if ('request' in step) return [];
  const check = CHECKS.get(step.check);
  if (!check) return [{ path: [...path, 'check'], message: `unknown check.${suggestion(step.check, CHECKS.keys())}` }];
  const issues = check.options.safeParse(step.with ?? {}).error?.issues ?? [];
  const label = step.with?.marker;
  return [
    ...issues.map((issue) => ({ path: [...path, 'with', ...issue.path], message: issue.message })),
    ...(typeof label === 'string' ? labelProblems(label, labels, [...path, 'with', 'marker']) : []),
  ];
}

function askProblems(ask: Ask, { server }: CaseFile, path: PropertyKey[]): Problem[] {
  if (!('call' in ask || 'prompt' in ask)) return [];
  const [noun, name, entries] =
    'call' in ask ? ['tool', ask.call, server.tools] : ['prompt', ask.prompt, server.prompts];
  const names = (entries ?? []).map((entry) => entry.name);
  return names.includes(name)
    ? []
    : [{ path, message: `the server has no ${noun} "${name}".${suggestion(name, names)}` }];
}

/** Finds the mistakes that would make a well-formed case blame every client, or credit any. */
export function reviewCase(file: CaseFile): Problem[] {
  const labels = labelsIn(file.server);
  const { title: _title, why: _why, advice: _advice, spec: _spec, ...test } = file;
  const problems = [
    ...placeholderProblems(test, []),
    ...file.ask.flatMap((ask, index) => askProblems(ask, file, ['ask', index])),
    ...(['given', 'expect'] as const).flatMap((role) =>
      file[role].flatMap((step, index) => stepProblems(step, labels, [role, index])),
    ),
  ];
  if (file.given.length === 0 && file.expect.every((step) => 'absent' in step)) {
    problems.push({ path: ['expect'], message: 'an absence needs a given step, or doing nothing would pass' });
  }
  return problems;
}
