import {
  asArray,
  asObject,
  asString,
  isObject,
  type JsonObject,
  stringsIn,
} from '../../../fixture-server/protocol/json.ts';

/** How a request ended. All but `result` and `error` mean that no JSON-RPC answer came. */
export type OutcomeKind = 'result' | 'error' | 'http' | 'gone' | 'silent' | 'working' | 'too-large' | 'unsent';

export interface RequestOutcome {
  end: OutcomeKind;
  /** The recorded event that shows it. */
  seq: number;
  /** The answer's `result` or `error` as it came, or the body of an HTTP refusal. */
  body?: unknown;
  status?: number | undefined;
  /** The response's `WWW-Authenticate` header. */
  challenge?: string | undefined;
  /** What happened, as a sentence, where no answer came. */
  detail?: string | undefined;
}

/** One request to a server, and what the recording shows of its end. */
export interface Exchange extends RequestOutcome {
  method: string;
  params: JsonObject;
  ms: number;
}

export function resultOf({ end, body }: RequestOutcome): JsonObject {
  return end === 'result' ? asObject(body) : {};
}

export function needsLogin({ status }: RequestOutcome): boolean {
  return status === 401 || status === 403;
}

export function isRateLimited({ status }: RequestOutcome): boolean {
  return status === 429;
}

/** The server said no, in either of the protocol's two ways or with a status for a bad request. */
export function isRefusal(outcome: RequestOutcome): boolean {
  if (outcome.end === 'http') return outcome.status === 400 || outcome.status === 422;
  return outcome.end === 'error' || resultOf(outcome).isError === true;
}

/** It is neither done nor refused: it waits for the user, or goes on as a task. */
export function isUnfinished(outcome: RequestOutcome): boolean {
  return outcome.end === 'working' || ['input_required', 'task'].includes(resultOf(outcome).resultType as string);
}

export function succeeded(outcome: RequestOutcome): boolean {
  return outcome.end === 'result' && !isRefusal(outcome) && !isUnfinished(outcome);
}

export function blocksOf(outcome: RequestOutcome): JsonObject[] {
  return asArray(resultOf(outcome).content).filter(isObject);
}

/** The words of a tool's result or of an error. */
export function textOf(outcome: RequestOutcome): string {
  if (outcome.end !== 'result') return stringsIn(outcome.body).join('\n');
  return blocksOf(outcome)
    .flatMap((block) => asString(block.text) ?? asString(asObject(block.resource).text) ?? [])
    .join('\n');
}

const OFFLINE =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|fetch failed|connection refused|name resolution|Max retries exceeded/i;

/** An error which says that what stands behind the server is out of reach. That is a fact about this machine. */
export function isOffline(outcome: RequestOutcome): boolean {
  return isRefusal(outcome) && OFFLINE.test(textOf(outcome));
}

/** An error in words, in a result that is not marked as one. */
const SAYS_ERROR =
  /^\W{0,4}(\w*error\b(?!s|"\s*:\s*(null|false|""))|invalid|missing|failed to|(input )?validation (error|failed))/i;

export function isErrorInEffect(outcome: RequestOutcome): boolean {
  const said = SAYS_ERROR.test(textOf(outcome).trim()) || asObject(resultOf(outcome).structuredContent).error != null;
  return isRefusal(outcome) || (succeeded(outcome) && said);
}
