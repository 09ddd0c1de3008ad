// The parts of the lab that act on a client in every case. Each result records those that took part in its test.

/** Raise one when the same client could leave another recording. The results that it took part in are then stale. */
export const HARNESS_REVISIONS = {
  /** What the stand-in model answers to a request. */
  policy: 1,
  /** What is kept of a client's requests to its model. */
  capture: 2,
  /** The words in which a client or an operator is asked. */
  prompts: 1,
};

export type HarnessPart = keyof typeof HARNESS_REVISIONS;

interface Setting {
  surface: string;
  model: { mode: string };
}

export function harnessPartsIn({ surface, model }: Setting): HarnessPart[] {
  if (surface === 'operator') return ['prompts'];
  if (model.mode === 'none') return [];
  return model.mode === 'live' ? ['capture', 'prompts'] : ['policy', 'capture', 'prompts'];
}

/** The current revisions of the parts that take part in a test. */
export function harnessRevisionsFor(setting: Setting): Record<string, number> {
  return Object.fromEntries(harnessPartsIn(setting).map((part) => [part, HARNESS_REVISIONS[part]]));
}
