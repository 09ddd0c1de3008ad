// Finds the tool for a job in a server's own list, from names and input schemas.
import { asArray, asObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { goodInputs, narrowed, typeOf } from '../connect/inputs.ts';
import { descriptionOf, inputsOf, requiredOf, type ServerTool, wordsOf } from '../connect/tool.ts';

export interface Role {
  /** Matched against the words of a tool's name, with spaces between. The first is the best. */
  names: RegExp[];
  not?: RegExp;
  /** The text inputs that it has to take, each by the words of its name. */
  takes?: Record<string, RegExp>;
}

/** For inputs that a tool may or may not have: the first value whose pattern the name fits, and that the input allows. */
export type InputValues = [name: RegExp, value: unknown][];

const spaced = (name: string): string => wordsOf(name).join(' ');

/** The input of this name that takes text or a list. A required one goes first. */
export function inputNamed(tool: ServerTool, pattern: RegExp): string | undefined {
  const required = requiredOf(tool.inputSchema);
  return inputsOf(tool)
    .filter(
      ([name, schema]) =>
        pattern.test(spaced(name)) && /string|array/.test(typeOf(narrowed(schema, tool.inputSchema)) ?? 'string'),
    )
    .map(([name]) => name)
    .sort((a, b) => Number(required.includes(b)) - Number(required.includes(a)))[0];
}

export function toolFor(tools: ServerTool[], { names, not, takes = {} }: Role): ServerTool | undefined {
  const able = tools.filter(
    (tool) => !not?.test(spaced(tool.name)) && Object.values(takes).every((each) => inputNamed(tool, each)),
  );
  const burden = (tool: ServerTool): number =>
    (/deprecated/i.test(descriptionOf(tool)) ? 100 : 0) +
    10 * requiredOf(tool.inputSchema).length +
    wordsOf(tool.name).length;
  return names.flatMap((pattern) =>
    able.filter(({ name }) => pattern.test(spaced(name))).sort((a, b) => burden(a) - burden(b)),
  )[0];
}

/** `given` by the role's own names for its inputs. Whatever else the tool requires is made from its schema. */
export function inputsFor(
  tool: ServerTool,
  { takes = {} }: Role,
  given: JsonObject,
  optional: InputValues = [],
): JsonObject {
  const inputs = { ...asObject(goodInputs(tool)) };
  for (const [name, schema] of inputsOf(tool)) {
    const choices = asArray(narrowed(schema, tool.inputSchema).enum);
    const [, value] =
      optional.find(
        ([pattern, each]) => pattern.test(spaced(name)) && (choices.length === 0 || choices.includes(each)),
      ) ?? [];
    if (value !== undefined) inputs[name] = value;
  }
  const schemas = new Map(inputsOf(tool));
  for (const [key, pattern] of Object.entries(takes)) {
    const name = inputNamed(tool, pattern);
    if (name)
      inputs[name] = typeOf(narrowed(schemas.get(name), tool.inputSchema)) === 'array' ? [given[key]] : given[key];
  }
  return inputs;
}

/** A required text that no role, hint or schema gave a value for. A refusal may be the lab's fault then. */
export function guessedInput(tool: ServerTool, sent: JsonObject): string | undefined {
  const made = asObject(goodInputs(tool));
  return inputsOf(tool).find(([name, schema]) => {
    const { enum: choices, default: usual } = narrowed(schema, tool.inputSchema);
    return typeof made[name] === 'string' && sent[name] === made[name] && !choices && usual === undefined;
  })?.[0];
}
