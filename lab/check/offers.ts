// What became of a server's definitions on the way to one client's model.
import { dig, stringsIn } from '../../fixture-server/protocol/json.ts';
import { briefly } from '../connect/schema.ts';
import { descriptionOf, inputsOf, type ServerTool } from '../connect/tool.ts';
import { toolBreach } from '../judge/caveats.ts';
import { rulesOf, toolLimitOf } from '../judge/provider-rules.ts';
import { compareSchemas, makesRequired } from '../judge/schema/compare.ts';
import type { SchemaChange } from '../judge/verdict.ts';
import type { OfferedTool } from '../recording/events.ts';
import type { Turn } from '../recording/turns.ts';
import { type Group, unique } from '../util/collections.ts';
import { clip, thousands } from '../util/text.ts';
import type { ClientFinding, Published } from './finding.ts';
import { headIn, lettersOf } from './likeness.ts';
import { withoutPrefix } from './recognise.ts';
import type { Surveyed } from './survey.ts';
import { CASES, caseOfChange, caseOfRule, TRAITS } from './traits.ts';
import type { Transcript } from './transcript.ts';

export interface ToolView {
  name: string;
  /** `unknown` where the lab cannot tell. `unlisted` where the server did not list it to this client. */
  status: 'offered' | 'dropped' | 'unlisted' | 'unknown';
  /** Its name as the model had it, and whether that is more than the server's name put before it. */
  shownAs?: string;
  renamed?: boolean;
  /** Where its description was cut. */
  cutAt?: number;
  differences?: SchemaChange[];
}

/** All that one client's findings are decided from. */
export interface ClientEvidence {
  server: Surveyed;
  transcript: Transcript;
  published: Published;
}

/** Where a text was cut, in words. Undefined where it is whole. */
export function cutInWords(source: string, head: number): string | undefined {
  if (head === source.length) return undefined;
  const place = clip(
    source
      .slice(Math.max(0, head - 40), head)
      .replace(/^\S*\s/, '')
      .replace(/\s+/g, ' '),
    60,
  );
  return `cut after ${thousands(head)} of ${thousands(source.length)} characters, at "…${place}"`;
}

function whyDropped(tool: ServerTool, { server, transcript, published }: ClientEvidence, none: boolean): ClientFinding {
  const about = { tool: tool.name, kind: 'dropped', seq: transcript.turns.at(-1)?.seq ?? null } as const;
  if (!transcript.listed.has(tool.name) && transcript.lists.length > 0)
    return {
      ...about,
      case: CASES.pagination,
      seq: transcript.lists.at(-1)?.response?.seq ?? null,
      message: `It is on page ${server.pages.get(tool.name)} of the list, which the client never asks for.`,
    };
  // One definition can cost a client all the others.
  const suspects = (none ? [tool, ...server.tools] : [tool]).flatMap((each) =>
    TRAITS.filter(
      (trait) => trait.case !== CASES.pagination && trait.case !== CASES.optional && trait.has(each, server),
    ).map((trait) => ({
      trait,
      each,
    })),
  );
  const known = (status: string): (typeof suspects)[number] | undefined =>
    suspects.find(({ trait }) => published(trait.case)?.status === status);
  const own = suspects.find(
    ({ each, trait }) => each === tool && !/^schema\/(constraints|formats|defaults|const|enum)/.test(trait.case),
  );
  const cause = known('unsupported') ?? (none ? undefined : known('partial')) ?? own;
  if (!cause)
    return {
      ...about,
      case: server.tools.length > 40 && !none ? CASES.many : CASES.call,
      message:
        'It never reaches the model. No case is known to cause that; a client may withhold a tool that has the name of one of its own.',
    };
  const whose = cause.each === tool ? 'It' : `The client drops every tool, and ${clip(cause.each.name, 60)}`;
  return { ...about, case: cause.trait.case, message: `It never reaches the model. ${whose} has ${cause.trait.what}.` };
}

/** What only adds to a schema takes nothing from the model, and nor does closing one that has no inputs. */
function isLoss({ path, change }: SchemaChange, tool: ServerTool): boolean {
  const closesEmpty =
    path === '/*' && inputsOf(tool).length === 0 && dig(tool.inputSchema, 'additionalProperties') === undefined;
  return !closesEmpty && !/^gained|the property is new/.test(change);
}

function changeInWords({ path, change }: SchemaChange, offer: OfferedTool): string {
  const keyword = /^lost (\w+): /.exec(change)?.[1];
  const moved =
    keyword && keyword !== 'description' && stringsIn(offer.inputSchema).some((text) => text.includes(`${keyword}: `));
  return `at ${path}, ${change}${moved ? ', which is only in its description now' : ''}`;
}

function ofOffer(
  tool: ServerTool,
  offer: OfferedTool,
  turn: Turn,
  { server }: ClientEvidence,
): [ToolView, ClientFinding[]] {
  const about = { tool: tool.name, seq: turn.seq };
  const description = descriptionOf(tool);
  const head = headIn(description, lettersOf(offer.description ?? ''));
  // Where a tool is only described in text, its schema is in a language of the client's own.
  const differences =
    offer.through && offer.inputSchema === undefined
      ? []
      : (briefly(() => compareSchemas(tool.inputSchema, offer.inputSchema)) ?? []);
  const found: ClientFinding[] = [];
  if (head === 0 && description)
    found.push({
      ...about,
      kind: 'description',
      case: CASES.description,
      message: 'Its description does not reach the model.',
    });
  else if (head < description.length)
    found.push({
      ...about,
      kind: 'description',
      case: CASES.descriptionLength,
      message: `Its description is ${cutInWords(description, head)}.`,
    });

  const losses = differences
    .filter((each) => isLoss(each, tool))
    .map((each) => ({
      ...each,
      case: makesRequired(each, differences) ? CASES.optional : caseOfChange(each, tool, server),
    }));
  for (const id of unique(losses.map((each) => each.case))) {
    const told = losses.filter((each) => each.case === id).map((each) => changeInWords(each, offer));
    found.push({
      ...about,
      kind: 'schema',
      case: id,
      message: `Its schema changes: ${told.slice(0, 3).join('; ')}${told.length > 3 ? `; and ${told.length - 3} more` : ''}.`,
    });
  }
  for (const rule of rulesOf(turn.dialect)) {
    const why = toolBreach(rule, offer, turn);
    if (why)
      found.push({
        ...about,
        kind: 'refused',
        case: caseOfRule(rule, offer.name),
        message: `The model's real provider refuses the whole request, because ${why}.`,
      });
  }
  const renamed = offer.name !== tool.name && withoutPrefix(offer.name) !== tool.name;
  return [
    {
      name: tool.name,
      status: 'offered',
      shownAs: offer.name,
      renamed,
      ...(head < description.length && { cutAt: head }),
      differences,
    },
    found,
  ];
}

function tooManyTools(turns: Turn[]): ClientFinding[] {
  const turn = turns.find(({ dialect, toolCount }) => toolCount > toolLimitOf(dialect));
  if (!turn) return [];
  const message = `With the client's own there are ${turn.toolCount} tools, and the model's real provider takes ${toolLimitOf(turn.dialect)}.`;
  return [{ tool: null, kind: 'refused', case: CASES.many, seq: turn.seq, message }];
}

function judgeTool(name: string, evidence: ClientEvidence): [ToolView, ClientFinding[]] {
  const { turns, lists, listed, doubt } = evidence.transcript;
  const definitions = evidence.server.tools.filter((tool) => tool.name === name) as Group<ServerTool>;
  // A server may list another definition to this client than it did to the lab.
  const sent = listed.get(name) ?? (definitions.at(-1) as ServerTool);
  for (const turn of turns) {
    const offer = turn.tools.find(({ fixtureName }) => fixtureName === name);
    if (offer) return ofOffer(sent, offer, turn, evidence);
  }
  const onUnreadPage = lists.length > 0 && !listed.has(name);
  const readLastPage = lists.some(({ response }) => typeof response?.result?.nextCursor !== 'string');
  if (readLastPage && !listed.has(name)) return [{ name, status: 'unlisted' }, []];
  if (turns.length === 0 || (doubt && !onUnreadPage)) return [{ name, status: 'unknown' }, []];
  const noneOffered = turns.every(({ tools }) => tools.length === 0);
  return [{ name, status: 'dropped' }, [whyDropped(definitions[0], evidence, noneOffered)]];
}

export function judgeOffers(evidence: ClientEvidence): { tools: ToolView[]; findings: ClientFinding[] } {
  const judged = unique(evidence.server.tools.map(({ name }) => name)).map((name) => judgeTool(name, evidence));
  return {
    tools: judged.map(([view]) => view),
    findings: [...judged.flatMap(([, found]) => found), ...tooManyTools(evidence.transcript.turns)],
  };
}
