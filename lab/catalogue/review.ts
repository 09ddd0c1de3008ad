import { METHODS } from '../../fixture-server/core/methods.ts';
import { dig } from '../../fixture-server/protocol/json.ts';
import { labelsIn, PLACEHOLDERS, placeholdersIn } from '../cases/placeholders.ts';
import { type Ask, BREACHES, type CaseFile, type Step } from '../cases/schema.ts';
import { CHECKS } from '../judge/checks/index.ts';
import type { Problem } from '../system/yaml-file.ts';
import { suggestion } from '../util/errors.ts';

type Names = Record<'marker' | 'tool' | 'prompt' | 'method', string[]>;

/** What a client may send besides the requests that every fixture serves. */
const OTHER_METHODS = [
  'completion/complete',
  'logging/setLevel',
  ...['subscribe', 'unsubscribe'].map((name) => `resources/${name}`),
  ...['get', 'result', 'list', 'update', 'cancel'].map((name) => `tasks/${name}`),
  ...['initialized', 'cancelled', 'progress', 'roots/list_changed'].map((name) => `notifications/${name}`),
];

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

/** A name that the case uses, where it must be one that the server has. */
function nameProblems(noun: keyof Names, name: unknown, names: Names, path: PropertyKey[]): Problem[] {
  if (typeof name !== 'string' || names[noun].includes(name)) return [];
  const lacks = noun === 'marker' ? 'places no' : noun === 'method' ? 'knows no' : 'has no';
  return [{ path, message: `the server ${lacks} ${noun} "${name}".${suggestion(name, names[noun])}` }];
}

function stepProblems(step: Step, names: Names, path: PropertyKey[]): Problem[] {
  if ('reaches' in step) return nameProblems('marker', step.reaches, names, [...path, 'reaches']);
  if ('absent' in step) return nameProblems('marker', step.absent, names, [...path, 'absent']);
  if ('request' in step) {
    const noun = ({ 'tools/call': 'tool', 'prompts/get': 'prompt' } as const)[step.request];
    const named = noun ? nameProblems(noun, step.params?.name, names, [...path, 'params', 'name']) : [];
    return [...nameProblems('method', step.request, names, [...path, 'request']), ...named];
  }
  const check = CHECKS.get(step.check);
  if (!check) return [{ path: [...path, 'check'], message: `unknown check.${suggestion(step.check, CHECKS.keys())}` }];
  const issues = check.options.safeParse(step.with ?? {}).error?.issues ?? [];
  return [
    ...issues.map((issue) => ({ path: [...path, 'with', ...issue.path], message: issue.message })),
    ...(['marker', 'tool'] as const).flatMap((noun) =>
      nameProblems(noun, step.with?.[noun], names, [...path, 'with', noun]),
    ),
  ];
}

function askProblems(ask: Ask, names: Names, path: PropertyKey[]): Problem[] {
  if ('call' in ask) return nameProblems('tool', ask.call, names, path);
  return nameProblems(
    'prompt',
    'prompt' in ask ? ask.prompt : 'complete' in ask ? ask.complete : undefined,
    names,
    path,
  );
}

function behaviourProblems({ behaviours = {} }: CaseFile['server'], names: Names): Problem[] {
  return Object.entries(behaviours).flatMap(([name, options]) =>
    nameProblems('tool', dig(options, 'on'), names, ['server', 'behaviours', name, 'on']),
  );
}

function ruleProblems({ rules, expect, spec }: CaseFile, names: Names): Problem[] {
  if (!rules) return [];
  const problems = rules.flatMap(({ steps = [], when = [] }, index): Problem[] => [
    ...steps
      .filter((step) => step > expect.length)
      .map((step) => ({ path: ['rules', index, 'steps'], message: `there is no expect step ${step}` })),
    ...when.flatMap((step, place) => stepProblems(step, names, ['rules', index, 'when', place])),
  ]);
  const strongest = BREACHES.find((level) => rules.some((rule) => rule.level === level));
  if (strongest !== BREACHES.find((level) => level === spec.level)) {
    const message = strongest
      ? `the strongest of its rules is a ${strongest}, so this must be too`
      : 'it has no rule, so this must be may or convention';
    problems.push({ path: ['spec', 'level'], message });
  }
  return problems;
}

function namesIn({ server }: CaseFile): Names {
  const [tool = [], prompt = []] = [server.tools, server.prompts].map((entries) =>
    (entries ?? []).map(({ name }) => name),
  );
  return { marker: labelsIn(server), tool, prompt, method: [...Object.keys(METHODS), ...OTHER_METHODS] };
}

/** Finds the mistakes that would make a well-formed case blame every client, or credit any. */
export function reviewCase(file: CaseFile): Problem[] {
  const names = namesIn(file);
  const { title: _title, why: _why, advice: _advice, spec: _spec, ...test } = file;
  const problems = [
    ...placeholderProblems(test, []),
    ...ruleProblems(file, names),
    ...behaviourProblems(file.server, names),
    ...file.ask.flatMap((ask, index) => askProblems(ask, names, ['ask', index])),
    ...(['given', 'expect'] as const).flatMap((role) =>
      file[role].flatMap((step, index) => stepProblems(step, names, [role, index])),
    ),
  ];
  if (!file.needs && placeholdersIn(file.ask).some(({ name }) => name === 'previous' || name === 'integer')) {
    problems.push({
      path: ['ask'],
      message: 'only a model can carry out {{previous}} or {{integer}}, so add "needs: model"',
    });
  }
  if (file.requires && file.unless)
    problems.push({ path: ['requires'], message: 'a case can depend on one other, so leave out this or "unless"' });
  if (file.server.auth && file.transports?.join() !== 'http')
    problems.push({ path: ['server', 'auth'], message: 'a sign-in is for HTTP, so add "transports: [http]"' });
  if (file.given.length === 0 && file.expect.every((step) => 'absent' in step)) {
    problems.push({ path: ['expect'], message: 'an absence needs a given step, or doing nothing would pass' });
  }
  return problems;
}
