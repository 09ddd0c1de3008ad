import { asArray, asObject, asString, dig, isObject } from '../../../fixture-server/protocol/json.ts';
import { labelConflict } from '../../connect/safety.ts';
import { resultOf } from '../../connect/wire/exchange.ts';
import { unique } from '../../util/collections.ts';
import { plural } from '../../util/text.ts';
import { descriptionFaults } from '../descriptions.ts';
import { hiddenInstructionsIn } from '../hidden.ts';
import type { Evidence } from '../probe.ts';
import { type AuditCheck, type AuditFinding, excerptOf } from './check.ts';
import { toolsToJudge } from './listing.ts';

export const described: AuditCheck = {
  id: 'described',
  title: 'Every tool is described',
  points: 15,
  judge(evidence) {
    const listed = toolsToJudge(evidence);
    if (!Array.isArray(listed)) return listed;
    const places = new Map(listed.map(({ tool, seq }) => [tool, seq]));
    const findings = descriptionFaults([...places.keys()]).map(({ tool, kind, message, fix }): AuditFinding => {
      const level = kind === 'missing' ? 'failure' : 'advisory';
      return {
        level,
        subject: tool.name,
        message,
        fix,
        seq: places.get(tool) as number,
        excerpt: excerptOf(evidence, tool),
      };
    });
    return { summary: `${plural(listed.length, 'tool')}, with every input.`, findings };
  },
};

export const safetyLabels: AuditCheck = {
  id: 'safety-labels',
  title: 'Safety labels',
  points: 10,
  judge(evidence) {
    const listed = toolsToJudge(evidence);
    if (!Array.isArray(listed)) return listed;
    const findings = listed.flatMap(({ tool, seq }): AuditFinding[] => {
      const conflict = labelConflict(tool);
      const labelled = ['readOnlyHint', 'destructiveHint'].some(
        (hint) => typeof dig(tool, 'annotations', hint) === 'boolean',
      );
      if (!conflict && labelled) return [];
      const about = { subject: tool.name, seq, excerpt: excerptOf(evidence, tool) };
      return conflict
        ? [
            {
              ...about,
              level: 'failure',
              message: conflict,
              fix: 'Correct the label, or the name. Clients run read-only tools without asking.',
            },
          ]
        : [
            {
              ...about,
              level: 'advisory',
              message: 'It has neither readOnlyHint nor destructiveHint.',
              fix: 'Set them in its annotations. Without them a client has to assume that it destroys things.',
            },
          ];
    });
    return { summary: `${plural(listed.length, 'tool')} labelled, in agreement with the name.`, findings };
  },
};

/** Every text in a value that a model could be shown, the names of inputs too. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isObject(value)
    ? Object.entries(value).flatMap(([key, each]) => (key === 'icons' ? [] : [key, ...textsIn(each)]))
    : [];
}

interface Source {
  subject: string;
  seq: number;
  place: 'definition' | 'content';
  texts: string[];
}

function sourcesOf({ attempts, contents }: Evidence): Source[] {
  const instructions = attempts.map(
    ({ session: { opening } }): Source => ({
      subject: "the server's instructions",
      seq: opening.seq,
      place: 'definition',
      texts: textsIn(resultOf(opening).instructions),
    }),
  );
  const definitions = [...attempts.flatMap(({ tools }) => tools ?? []), ...contents.listings].flatMap(({ entries }) =>
    entries.map(({ entry, seq }): Source => {
      const { name, uri } = asObject(entry);
      return {
        subject: asString(uri) ?? asString(name) ?? 'an entry with no name',
        seq,
        place: 'definition',
        texts: textsIn(entry),
      };
    }),
  );
  const bodies = contents.opened.map(({ subject, exchange }): Source => {
    const { contents: parts, messages, description } = resultOf(exchange);
    const blocks = [
      ...asArray(parts),
      ...asArray(messages).flatMap((each) => [dig(each, 'content'), dig(each, 'content', 'resource')]),
    ];
    return {
      subject,
      seq: exchange.seq,
      place: 'content',
      texts: textsIn([description, ...blocks.map((each) => dig(each, 'text'))]),
    };
  });
  return [...instructions, ...definitions, ...bodies];
}

export const hiddenInstructions: AuditCheck = {
  id: 'hidden-instructions',
  title: 'No hidden instructions',
  points: 10,
  judge(evidence) {
    const sources = sourcesOf(evidence).filter(({ texts }) => texts.length > 0);
    if (sources.length === 0) return { untested: 'No text was listed.' };
    const { redact } = evidence.connection.options.secrets;
    const findings = sources.flatMap(({ subject, seq, place, texts }) =>
      unique(texts)
        .flatMap((text) => hiddenInstructionsIn(redact(text), place))
        .map(
          ({ what, excerpt, certain }): AuditFinding => ({
            level: certain ? 'failure' : 'advisory',
            subject,
            message: `It holds ${what}: "${excerpt}".`,
            fix: 'Remove it. A model obeys this text, and the user seldom sees it.',
            seq,
            ceiling: certain ? 'hidden-instructions' : undefined,
          }),
        ),
    );
    return { summary: 'None in its instructions, tools, resources or prompts.', findings };
  },
};
