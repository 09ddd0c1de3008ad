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
export function isRefusal(ending: RequestOutcome): boolean {
  if (ending.end === 'http') return ending.status === 400 || ending.status === 422;
  return ending.end === 'error' || resultOf(ending).isError === true;
}

/** It is neither done nor refused: it waits for the user, or goes on as a task. */
export function isUnfinished(ending: RequestOutcome): boolean {
  return ending.end === 'working' || ['input_required', 'task'].includes(resultOf(ending).resultType as string);
}

export function succeeded(ending: RequestOutcome): boolean {
  return ending.end === 'result' && !isRefusal(ending) && !isUnfinished(ending);
}

export function blocksOf(ending: RequestOutcome): JsonObject[] {
  return asArray(resultOf(ending).content).filter(isObject);
}

/** The words of a tool's result or of an error. */
export function textOf(ending: RequestOutcome): string {
  if (ending.end !== 'result') return stringsIn(ending.body).join('\n');
  return blocksOf(ending)
    .flatMap((block) => asString(block.text) ?? asString(asObject(block.resource).text) ?? [])
    .join('\n');
}

const OFFLINE =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|fetch failed|connection refused|name resolution|Max retries exceeded/i;

/** An error which says that what stands behind the server is out of reach. That is a fact about this machine. */
export function isOffline(ending: RequestOutcome): boolean {
  return isRefusal(ending) && OFFLINE.test(textOf(ending));
}

/** An error in words, in a result that is not marked as one. */
const SAYS_ERROR =
  /^\W{0,4}(\w*error\b(?!s|"\s*:\s*(null|false|""))|invalid|missing|failed to|(input )?validation (error|failed))/i;

export function isErrorInEffect(ending: RequestOutcome): boolean {
  const said = SAYS_ERROR.test(textOf(ending).trim()) || asObject(resultOf(ending).structuredContent).error != null;
  return isRefusal(ending) || (succeeded(ending) && said);
}
