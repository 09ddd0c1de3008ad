// What the traffic so far says about the client, for the console. None of it decides a status.
import { asObject, asString, dig } from '../../fixture-server/protocol/json.ts';
import type { Ask, Test } from '../cases/schema.ts';
import { opensConnection } from '../judge/protocol.ts';
import type { View } from '../judge/view.ts';
import type { Event } from '../recording/events.ts';
import type { Sent } from '../recording/view.ts';

/**
 * Whether the client has taken in this fixture, or has tried to open it and given up. Until then it may be working from a
 * list that it kept, and what it fails to do says nothing.
 */
export function hasMetFixture(view: View, hasTools: boolean): boolean {
  if (view.requests('tools/list').some(({ response }) => response?.result)) return true;
  const accepted =
    view.fromClient.some(({ method }) => method === 'notifications/initialized') ||
    view
      .requests()
      .some((sent) => sent.response?.result && (sent.method === 'server/discover' || !opensConnection(sent)));
  return accepted ? !hasTools : view.requests().some(opensConnection);
}

function makes(ask: Ask, { method, params, text }: Sent, nonce: string): boolean {
  const wanted = JSON.stringify(ask).includes(nonce);
  if (wanted && !text.includes(nonce)) return false;
  if ('read' in ask) return method === 'resources/read';
  if ('complete' in ask) return method === 'completion/complete';
  if ('prompt' in ask) return method === 'prompts/get' && params.name === ask.prompt;
  if (!('call' in ask) || method !== 'tools/call' || params.name !== ask.call) return false;
  // A model writes a call's arguments, and the server gives no marker for a nonce in the wrong place.
  return asObject(ask.with).nonce !== nonce || (asString(dig(params, 'arguments', 'nonce')) ?? '').includes(nonce);
}

/** The calls, prompts, reads and completions that the case asks for, by whether a request has come for each. */
export function asksIn(requests: Sent[], { ask }: Test, nonce: string): { made: Ask[]; missing: Ask[] } {
  const left = [...requests];
  const [made, missing]: [Ask[], Ask[]] = [[], []];
  for (const each of ask.filter((one) => !('list' in one || 'subscribe' in one))) {
    const at = left.findIndex((sent) => makes(each, sent, nonce));
    if (at !== -1) left.splice(at, 1);
    (at === -1 ? missing : made).push(each);
  }
  return { made, missing };
}

/** Whether a question that a person may have been shown was refused, or was still open when the client stopped waiting. */
export function wasTurnedDown(view: View, { server, expect }: Test): boolean {
  const method = asString(dig(server.behaviours, 'ask-client', 'method')) ?? '';
  if (!/^(elicitation|sampling)\//.test(method) || expect.some((step) => dig(step, 'with', 'error'))) return false;
  const answers = [
    ...view.fromServer.filter((sent) => sent.method === method).map(({ response }) => response?.result),
    ...view.requests().flatMap(({ params }) => Object.values(asObject(params.inputResponses))),
  ];
  const askedInResult = view.requests().some(({ response }) => response?.result?.inputRequests);
  return (
    (askedInResult && answers.length === 0) ||
    answers.some((answer) => answer === undefined || /^(decline|cancel)$/.test(String(dig(answer, 'action')))) ||
    (answers.length > 0 && view.fromClient.some((sent) => sent.method === 'notifications/cancelled'))
  );
}

/** Whether these events leave a server process running on stdio, or show any request on HTTP. */
export function isConnected(events: Event[]): boolean {
  const count = (kind: Event['kind']): number => events.filter((event) => event.kind === kind).length;
  return count('http-request') > 0 || count('server-start') > count('server-stop');
}
