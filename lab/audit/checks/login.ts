import { checkResourceAllowed } from '@modelcontextprotocol/client';
import { asArray, asString, type JsonObject } from '../../../fixture-server/protocol/json.ts';
import { isLoopback } from '../../../fixture-server/transports/loopback.ts';
import type { Discovery } from '../discovery.ts';
import type { Evidence } from '../probe.ts';
import { type AuditCheck, type AuditFinding, quote } from './check.ts';

type Rule = [broken: unknown, level: AuditFinding['level'], message: string, fix: string];

function found(seq: number, rules: Rule[]): AuditFinding[] {
  return rules.flatMap(([broken, level, message, fix]) => (broken ? [{ level, message, fix, seq }] : []));
}

function isInsecure(address: unknown): boolean {
  const url = typeof address === 'string' && URL.canParse(address) ? new URL(address) : undefined;
  return url !== undefined && url.protocol !== 'https:' && !isLoopback(url);
}

function ofResource(
  evidence: Evidence,
  { server, resource, pointer, authorization, issuer }: Discovery,
): AuditFinding[] {
  const { document, seq, unknown } = resource;
  const publish = 'Publish protected resource metadata (RFC 9728), and name it in the challenge as resource_metadata.';
  if (!document) {
    const older = !pointer && authorization.document;
    const message = pointer
      ? "The challenge's resource_metadata leads to no JSON document."
      : older
        ? 'It has no protected resource metadata, so only clients that keep the way of 2025-03-26 can sign in.'
        : 'It has no protected resource metadata, so a client cannot find out where to sign in.';
    return found(seq, [[!unknown, older ? 'advisory' : 'failure', message, publish]]);
  }
  const named = asString(document.resource) ?? '';
  const fits = URL.canParse(named) && checkResourceAllowed({ requestedResource: server, configuredResource: named });
  return found(seq, [
    [
      !fits,
      'failure',
      `The metadata's resource is ${quote(evidence, named)}, which is not this server.`,
      "Set resource to the server's own address.",
    ],
    [
      asArray(document.authorization_servers).length === 0,
      'failure',
      'The metadata names no authorization server.',
      'List its issuer in authorization_servers.',
    ],
    [isInsecure(issuer), 'failure', 'The authorization server is not on https.', 'Serve it on https.'],
  ]);
}

function ofAuthorization(
  evidence: Evidence,
  { issuer, authorization: { seq } }: Discovery,
  document: JsonObject,
): AuditFinding[] {
  const endpoints = ['authorization_endpoint', 'token_endpoint'];
  const given = asString(document.issuer) ?? '';
  const same = given.replace(/\/$/, '') === issuer.replace(/\/$/, '');
  return found(seq, [
    [
      !same,
      'failure',
      `The issuer in the metadata is ${quote(evidence, given)}, and not ${quote(evidence, issuer)}. Clients must not use it.`,
      'Make the two the same.',
    ],
    ...endpoints.map(
      (name): Rule => [
        !asString(document[name]),
        'failure',
        `The authorization server's metadata has no ${name}.`,
        'Add it.',
      ],
    ),
    ...[...endpoints, 'registration_endpoint'].map(
      (name): Rule => [isInsecure(document[name]), 'failure', `Its ${name} is not on https.`, 'Serve it on https.'],
    ),
    [
      !asArray(document.code_challenge_methods_supported).includes('S256'),
      'failure',
      'The authorization server does not offer PKCE with S256, so clients must stop.',
      'List S256 in code_challenge_methods_supported.',
    ],
    [
      !document.registration_endpoint && document.client_id_metadata_document_supported !== true,
      'advisory',
      'Only a client that was registered by hand can sign in.',
      'Accept client ID metadata documents, or offer a registration_endpoint.',
    ],
  ]);
}

export const login: AuditCheck = {
  id: 'login',
  title: 'Login follows the spec',
  points: 10,
  conditional: true,
  unconnected: true,
  judge(evidence) {
    const discovery = evidence.login;
    if (!discovery)
      return evidence.wall || !evidence.main
        ? { inapplicable: 'No login was looked at.' }
        : { inapplicable: 'It needs no login.' };
    const { refusal, resource, authorization } = discovery;
    const named = asArray(resource.document?.authorization_servers).length > 0;
    const findings = [
      ...found(refusal.seq, [
        [
          refusal.status !== 401,
          'failure',
          `A request with no credentials gets HTTP ${refusal.status}. Clients begin a login only at 401.`,
          'Answer it with 401.',
        ],
        [
          refusal.status === 401 && !refusal.challenge,
          'advisory',
          'The 401 has no WWW-Authenticate header.',
          'Send WWW-Authenticate: Bearer resource_metadata="…".',
        ],
      ]),
      ...ofResource(evidence, discovery),
      ...(authorization.document
        ? ofAuthorization(evidence, discovery, authorization.document)
        : found(authorization.seq, [
            [
              named && !authorization.unknown,
              'failure',
              'The authorization server publishes no metadata.',
              'Serve /.well-known/oauth-authorization-server or /.well-known/openid-configuration.',
            ],
          ])),
    ];
    const unknown = resource.unknown ?? authorization.unknown;
    if (unknown && !findings.some(({ level }) => level === 'failure')) return { untested: unknown };
    return { summary: 'The challenge and both metadata documents are in order.', findings };
  },
};
