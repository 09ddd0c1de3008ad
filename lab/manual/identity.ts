import { CLIENT_ID } from '../../clients/_shared/driver.ts';
import type { ScriptedClient } from '../drivers/scripts.ts';
import { slug } from '../util/text.ts';
import type { OperatorIdentity } from './state.ts';

const FIELD_CHARACTERS = 80;

export interface Question {
  name: 'client' | 'version' | 'plan' | 'model' | 'operator';
  label: string;
  optional?: boolean;
}

/** What stands for the version of a hosted client. */
export function dateAsVersion(): string {
  return new Date().toISOString().slice(0, 10);
}

/** What the console asks before the first case. A hosted client has no version that anyone could name. */
export function questionsFor({ script }: ScriptedClient, hosted: boolean): Question[] {
  return [
    ...(script.kind === 'generic' ? [{ name: 'client', label: "The client's name" } as const] : []),
    hosted ? { name: 'plan', label: 'Your plan' } : { name: 'version', label: 'Its version' },
    { name: 'model', label: 'The model that you use', optional: !hosted },
    { name: 'operator', label: 'Your name or handle, to be published' },
  ];
}

/** Who is testing what, or in words what is wrong with the answers. */
export function whoFrom(
  client: ScriptedClient,
  hosted: boolean,
  answers: Record<string, string>,
): OperatorIdentity | string {
  const given: Partial<Record<Question['name'], string>> = {};
  for (const { name, label, optional } of questionsFor(client, hosted)) {
    const value = (answers[name] ?? '').replace(/\s+/g, ' ').trim();
    if (value === '' && !optional) return `"${label}" is needed.`;
    if (value.length > FIELD_CHARACTERS) return `"${label}" is longer than ${FIELD_CHARACTERS} characters.`;
    if (value !== '') given[name] = value;
  }
  const { client: name, version = dateAsVersion(), operator = '', plan, model } = given;
  const id = name === undefined ? client.id : slug(name);
  if (!CLIENT_ID.test(id))
    return "The client's name needs a Latin letter or a digit, and at most 64 of them, to make an id of.";
  return { id, name: name ?? client.script.name, version: version.replace(/^v(?=\d)/i, ''), operator, plan, model };
}
