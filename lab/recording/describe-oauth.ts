import type { OAuthStep } from '../../fixture-server/protocol/events.ts';
import type { EventOf } from './events.ts';

/** Who asks whom at each step. */
const PARTIES: Record<OAuthStep, [string, string]> = {
  'resource-metadata': ['client', 'server'],
  'server-metadata': ['client', 'authorization server'],
  'client-document': ['authorization server', 'document host'],
  register: ['client', 'authorization server'],
  authorize: ['browser', 'authorization server'],
  callback: ['browser', 'client'],
  token: ['client', 'authorization server'],
  other: ['client', 'authorization server'],
};

export const STEP_TITLES: Record<OAuthStep, string> = {
  'resource-metadata': "Find the server's metadata",
  'server-metadata': "Find the authorization server's metadata",
  'client-document': "Fetch the client's document",
  register: 'Register',
  authorize: 'Authorize',
  callback: 'Return to the client',
  token: 'Get a token',
  other: 'Other request',
};

function pairs(values: Record<string, unknown>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(', ');
}

export function describeOAuth(event: EventOf<'oauth-request' | 'oauth-response'>): [string, string] {
  const [from, to] = PARTIES[event.step];
  if (event.kind === 'oauth-request') {
    const { method, url, params, authorization } = event;
    return [
      `${from} → ${to}`,
      `${method} ${url.replace(/^\w+:\/\/[^/]*/, '')} ${pairs({ ...params, ...(authorization && { authorization }) })}`.trim(),
    ];
  }
  const { status, body = {}, location } = event;
  return [
    `${to} → ${from}`,
    status === 0
      ? event.step === 'callback'
        ? 'nothing was listening'
        : "not opened: it is not this test's address"
      : `${status} ${location ? `to ${location}` : pairs(body)}`.trim(),
  ];
}
