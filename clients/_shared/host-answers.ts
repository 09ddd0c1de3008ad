// What a host says when a server asks it something: the least that a willing user or model would.

interface Field {
  type?: string;
  enum?: string[];
  oneOf?: { const: string }[];
  anyOf?: { const: string }[];
  items?: Field;
}

type Flags = Record<string, boolean>;
type Value = string | number | boolean | string[];

function valueFor(field: Field): Value {
  if (field.items) return [String(valueFor(field.items))];
  const choice = field.enum?.[0] ?? (field.oneOf ?? field.anyOf)?.[0]?.const;
  return choice ?? (field.type === 'boolean' ? true : field.type === 'string' ? 'text' : 1);
}

/** Fills in only the required fields, so that any default in the answer is the client's doing. */
export function elicitationAnswer(params: object): { action: 'accept'; content?: Record<string, Value> } {
  const { requestedSchema: form } = params as {
    requestedSchema?: { properties: Record<string, Field>; required?: string[] };
  };
  if (!form) return { action: 'accept' };
  return {
    action: 'accept',
    content: Object.fromEntries((form.required ?? []).map((name) => [name, valueFor(form.properties[name] ?? {})])),
  };
}

export const ROOTS_ANSWER = { roots: [{ uri: 'file:///project', name: 'project' }] };

export const SAMPLING_ANSWER = {
  role: 'assistant',
  model: 'host',
  content: { type: 'text', text: 'An answer.' },
} as const;

/** Both modes of elicitation. The TypeScript SDKs fill in a form's defaults only where they are told to. */
export function elicitationModes(applyDefaults: boolean): Record<'form' | 'url', Flags> {
  return { form: applyDefaults ? { applyDefaults } : {}, url: {} };
}

export function capabilities(
  applyDefaults: boolean,
): Record<'roots' | 'sampling' | 'elicitation', Record<string, Flags>> {
  return { roots: {}, sampling: { tools: {} }, elicitation: elicitationModes(applyDefaults) };
}
