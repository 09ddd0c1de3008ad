// The pages of the manual that are made from the cases and the code.
import { z } from 'zod';
import { BEHAVIOURS } from '../fixture-server/behaviours/index.ts';
import { REVISIONS } from '../fixture-server/protocol/revisions.ts';
import type { Case } from '../lab/cases/schema.ts';
import { loadCases } from '../lab/catalogue/load.ts';
import { loadClients } from '../lab/drivers/load.ts';
import { CHECKS } from '../lab/judge/checks/index.ts';
import { LINT_RULES } from '../lab/judge/lint/index.ts';
import { PROVIDER_RULES } from '../lab/judge/provider-rules.ts';

const NOTICE = '<!-- Written by "npm run generate". -->';

function table(heading: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(heading), `|${heading.map(() => '---|').join('')}`, ...rows.map(line)].join('\n');
}

function page(...parts: string[]): string {
  return `${[NOTICE, ...parts].join('\n\n')}\n`;
}

function scope({ tags, test: { revisions, transports, needs } }: Case): string {
  const span =
    revisions &&
    (revisions.length === 1
      ? revisions[0]
      : revisions.at(-1) === REVISIONS.at(-1)
        ? `from ${revisions[0]}`
        : `${revisions[0]} to ${revisions.at(-1)}`);
  return [span, transports?.join(' or '), needs && 'needs a model', ...tags].filter(Boolean).join('; ');
}

export function cataloguePage(): string {
  const cases = loadCases();
  const groupOf = ({ id }: Case): string => id.split('/')[0] ?? '';
  const sections = [...new Set(cases.map(groupOf))].flatMap((group) => {
    const rows = cases
      .filter((each) => groupOf(each) === group)
      .map((each) => [
        `[${each.id.slice(group.length + 1)}](../cases/${each.id}.yaml)`,
        each.title,
        `[${each.spec.level}](${each.spec.url})`,
        scope(each),
      ]);
    return [`## ${group}`, table(['Case', 'Tests', 'Level', 'Only'], rows)];
  });
  const intro = `There are ${cases.length} cases. Each file says why its case matters and what a server author should do. Unless the last\ncolumn narrows it, a case applies to every revision and transport. [Adding a case](cases.md) explains the levels and tags.`;
  return page('# Catalogue of cases', intro, ...sections);
}

function optionsOf(schema: z.ZodType): string {
  if (schema instanceof z.ZodObject)
    return Object.keys(schema.shape)
      .map((key) => `\`${key}\``)
      .join(', ');
  if (schema instanceof z.ZodEnum) return schema.options.map((option) => `\`${option}\``).join(' or ');
  return schema instanceof z.ZodLiteral ? '`true`' : schema instanceof z.ZodArray ? 'a list' : 'a string';
}

function described(entries: Iterable<[string, { summary: string; options: z.ZodType }]>): string[][] {
  return [...entries].map(([name, { summary, options }]) => [`\`${name}\``, optionsOf(options), summary]);
}

export function vocabularyPage(): string {
  const refusals = [...PROVIDER_RULES].flatMap(([name, rules]) =>
    rules.map(({ id, source, onlyWith, ...rule }) => {
      const [kind, value] = Object.entries(rule)[0] ?? [];
      return [
        `\`${name}/${id}\``,
        `${kind}: \`${value instanceof RegExp ? value.source : JSON.stringify(value)}\`${onlyWith ? `, only with \`${onlyWith}\`` : ''}`,
        `[source](${source})`,
      ];
    }),
  );
  return page(
    '# Behaviours, checks and rules',
    'The names that a [case](cases.md) or a result can hold.',
    '## Behaviours',
    'A case switches these on under `server.behaviours`. They are in `fixture-server/behaviours/`.',
    table(['Name', 'Options', 'The fixture'], described(Object.entries(BEHAVIOURS))),
    '## Checks',
    'A step names one with `check`, and gives its options in `with`. They are in `lab/judge/checks/`.',
    table(['Name', 'Options', 'Holds when'], described(CHECKS)),
    '## Wire lint',
    'Every recording is held against these. A result keeps up to three findings a rule in `lint`.',
    table(
      ['Rule', 'Asks that'],
      Object.entries(LINT_RULES).map(([name, { summary }]) => [`\`${name}\``, summary]),
    ),
    '## Provider rules',
    "What a provider's API refuses. A refusal is stored in `caveats`, and makes a result whose steps rest on that request `partial`. The rules are in `lab/judge/provider-rules.ts`.",
    table(['Rule', 'Holds', 'Refusal'], refusals),
  );
}

export function driversPage(): string {
  const clients = loadClients();
  const rows = clients.map(({ id, driver: { name, homepage, kind, install, transports, model } }) => [
    `\`${id}\``,
    `[${name}](${homepage})`,
    kind,
    install.version,
    transports.join(', '),
    model?.dialect ?? '',
  ]);
  const profiles = clients.flatMap(({ id, driver }) =>
    Object.entries(driver.profiles ?? {}).map(([name, { about }]) => [`\`${id}\``, `\`${name}\``, about]),
  );
  const empty = clients.flatMap(({ id, driver }) =>
    driver.notOffered.map(({ cases, reason, source }) => [
      `\`${id}\``,
      cases.map((each) => `\`${each}\``).join(', '),
      `${reason} ([source](${source}))`,
    ]),
  );
  return page(
    '# Clients',
    table(['Id', 'Client', 'Kind', 'Version', 'Transports', 'Model API'], rows),
    '## Clients without a driver',
    'A client that needs an account or a build that cannot be installed has no driver and no row. VS Code chat asks for a sign-in\nbefore it calls a tool. No build of goose was found on npm, PyPI or conda-forge.',
    '## Profiles',
    table(['Client', 'Profile', 'Setting'], profiles),
    '## Cells that stay empty',
    'The client has these features only on another surface, or the lab would be measuring its own glue.',
    table(['Client', 'Cases', 'Why'], empty),
  );
}
