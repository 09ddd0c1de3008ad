// What the published matrix says that a client would make of a server's definitions. No client is started.

import { descriptionOf, type ServerTool } from '../connect/tool.ts';
import type { Client } from '../drivers/load.ts';
import { rulesOf, toolLimitOf } from '../judge/provider-rules.ts';
import type { Known } from '../publish/support/lookup.ts';
import { unique } from '../util/collections.ts';
import { thousands } from '../util/text.ts';
import { type ClientFinding, type Published, publishedCrash, publishedFor } from './finding.ts';
import type { ToolView } from './offers.ts';
import type { Surveyed } from './survey.ts';
import { CASES, obstaclesOf, TRAITS } from './traits.ts';
import { type ClientView, isFair, tokensOf } from './view.ts';

type Guess = Omit<ClientFinding, 'tool' | 'seq'>;

function guess(cell: Known, id: string, kind: ClientFinding['kind'], message: string): Guess {
  return { case: id, kind, message, result: cell.result };
}

function pastLimit(published: Published, id: string, size: number): { cell: Known; limit: number } | undefined {
  const cell = published(id);
  return cell?.limit && !cell.limit.atLeast && size > cell.limit.value ? { cell, limit: cell.limit.value } : undefined;
}

/** The cell's caveat quotes a name of the case's as the model had it, which shows what the client puts before one. */
function nameGuess({ name }: ServerTool, { driver }: Client, published: Published): Guess[] {
  const cell = published(CASES.nameLength);
  const prefix = /the tool (\S*?)name_of/.exec(cell?.caveats[0] ?? '')?.[1];
  if (cell && prefix !== undefined) {
    const tooLong = rulesOf(driver.model?.dialect).some(
      (rule) => 'toolName' in rule && !rule.toolName.test(`${prefix}${'x'.repeat(name.length)}`),
    );
    return tooLong
      ? [guess(cell, CASES.nameLength, 'refused', "The model's real provider would refuse so long a name.")]
      : [];
  }
  const past = pastLimit(published, CASES.nameLength, name.length);
  if (!past) return [];
  const message = `Its name is longer than the ${past.limit} characters that are known to work.`;
  return [guess(past.cell, CASES.nameLength, 'dropped', message)];
}

function guessesFor(tool: ServerTool, server: Surveyed, client: Client, published: Published): Guess[] {
  const guesses = TRAITS.filter((trait) => trait.has(tool, server)).flatMap((trait): Guess[] => {
    if (trait.case === CASES.nameLength) return nameGuess(tool, client, published);
    const cell = published(trait.case);
    if (!cell) return [];
    const has = `It has ${trait.what}`;
    if (cell.status === 'unsupported')
      return [guess(cell, trait.case, 'dropped', `${has}, and would not reach the model.`)];
    if (cell.caveats.length > 0)
      return [guess(cell, trait.case, 'refused', `${has}, which the model's real provider would refuse.`)];
    if (cell.status === 'supported') return [];
    return [
      trait.case.startsWith('schema/')
        ? guess(cell, trait.case, 'schema', `${has}, which would be changed or lost, or get a call refused.`)
        : guess(cell, trait.case, 'dropped', `${has}, and might not reach the model.`),
    ];
  });
  const cut = pastLimit(published, CASES.descriptionLength, descriptionOf(tool).length);
  if (cut)
    guesses.push(
      guess(
        cut.cell,
        CASES.descriptionLength,
        'description',
        `Its description would be cut after ${thousands(cut.limit)} characters.`,
      ),
    );
  // What happens to a tool that never arrives does not matter.
  const dropped = guesses.find(({ kind }) => kind === 'dropped');
  return dropped ? [dropped] : guesses;
}

/** Where the lab's own test of a trait crashed or hung the client, a server with that trait is not safe there. */
function crashesOf(client: string, server: Surveyed): ClientFinding[] {
  const traits = [
    ...obstaclesOf(server).map(({ case: id, what }) => ({ id, tool: null, subject: `The server ${what}` })),
    ...TRAITS.flatMap((trait) =>
      server.tools
        .filter((tool) => trait.has(tool, server))
        .map(({ name }) => ({ id: trait.case, tool: name, subject: `It has ${trait.what}` })),
    ),
  ];
  const crashes = new Map(unique(traits.map(({ id }) => id)).map((id) => [id, publishedCrash(client, id)]));
  return traits.flatMap(({ id, tool, subject }): ClientFinding[] => {
    const result = crashes.get(id);
    const message = `${subject}, which crashed or hung the client in every test.`;
    return result ? [{ case: id, kind: tool ? 'dropped' : 'connection', message, result, tool, seq: null }] : [];
  });
}

function guessesForServer(server: Surveyed, { driver }: Client, published: Published): Guess[] {
  const guesses = obstaclesOf(server).flatMap(({ case: id, what }) => {
    const cell = published(id);
    return cell?.status === 'unsupported'
      ? [guess(cell, id, 'connection', `The server ${what}, so the client would not connect.`)]
      : [];
  });
  const [told, many] = [published(CASES.instructions), published(CASES.many)];
  const cut = pastLimit(published, CASES.instructionsLength, server.instructions.length);
  if (server.instructions && told?.status === 'unsupported')
    guesses.push(guess(told, CASES.instructions, 'instructions', 'Its instructions would not reach the model.'));
  else if (cut)
    guesses.push(
      guess(
        cut.cell,
        CASES.instructionsLength,
        'instructions',
        `Its instructions would be cut after ${thousands(cut.limit)} characters.`,
      ),
    );
  const toolLimit = toolLimitOf(driver.model?.dialect);
  if (many?.caveats.length && server.tools.length > Math.min(toolLimit, many.limit?.value ?? toolLimit))
    guesses.push(
      guess(
        many,
        CASES.many,
        'refused',
        `The model's real provider takes ${toolLimit} tools, the client's own among them.`,
      ),
    );
  return guesses;
}

export function predict(client: Client, version: string, server: Surveyed): [ClientView, ClientFinding[]] {
  const published = publishedFor(`${client.id}@${version}`, server.transport);
  const general = guessesForServer(server, client, published);
  const barred = general.filter(({ kind }) => kind === 'connection');
  const findings: ClientFinding[] = [
    ...crashesOf(`${client.id}@${version}`, server),
    ...(barred.length > 0 ? barred : general).map((each) => ({ ...each, tool: null, seq: null })),
    ...(barred.length > 0 ? [] : server.tools).flatMap((tool) =>
      guessesFor(tool, server, client, published).map((each) => ({ ...each, tool: tool.name, seq: null })),
    ),
  ].filter((each) => isFair(client.driver, each));
  const plain = published(CASES.call);
  const statusOf = (name: string): ToolView['status'] => {
    if (!plain || barred.length > 0) return 'unknown';
    return findings.some(({ tool, kind }) => tool === name && kind === 'dropped') ? 'dropped' : 'offered';
  };
  const all = tokensOf(server.tools as never, server.instructions.length);
  const view: ClientView = {
    id: client.id,
    name: client.driver.name,
    version: plain?.version ?? version,
    connected: null,
    transport: server.transport,
    protocolVersion: null,
    inconclusive: plain ? null : 'The matrix has no result for it.',
    tokens: { atFirst: all, all },
    tools: server.tools.map(({ name }) => ({ name, status: statusOf(name) })),
    calls: [],
    traffic: [],
  };
  return [view, findings];
}
