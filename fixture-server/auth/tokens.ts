import { randomUUID } from 'node:crypto';
import { errors, exportJWK, generateKeyPair, jwtVerify, SignJWT } from 'jose';
import type { JsonObject } from '../protocol/json.ts';

const ALGORITHM = 'ES256';

/** What a token allows. */
export interface Grant {
  client: string;
  audience: string;
  scopes: string[];
}

export interface Tokens {
  jwks: JsonObject;
  sign(grant: Grant, issuer: string, seconds: number): Promise<string>;
  /** What a token holds, or in words why it is no good here. */
  verify(token: string, issuer: string, audiences: string[]): Promise<{ scopes: string[]; expiresAt: number } | string>;
}

/** Access tokens under a key of this test's own, with its nonce for their subject. */
export async function tokensFor(nonce: () => string): Promise<Tokens> {
  const { privateKey, publicKey } = await generateKeyPair(ALGORITHM);
  return {
    jwks: { keys: [{ ...(await exportJWK(publicKey)), alg: ALGORITHM, use: 'sig' }] },
    sign: ({ client, audience, scopes }, issuer, seconds) =>
      new SignJWT({ client_id: client, scope: scopes.join(' ') })
        .setProtectedHeader({ alg: ALGORITHM, typ: 'at+jwt' })
        .setIssuer(issuer)
        .setSubject(nonce())
        .setAudience(audience)
        .setJti(randomUUID())
        .setIssuedAt()
        // Never before the time that the client is told.
        .setExpirationTime(Math.ceil(Date.now() / 1000) + seconds)
        .sign(privateKey),
    async verify(token, issuer, audience) {
      try {
        const { payload } = await jwtVerify(token, publicKey, {
          issuer,
          audience,
          subject: nonce(),
          algorithms: [ALGORITHM],
        });
        return { scopes: String(payload.scope).split(' '), expiresAt: (payload.exp ?? 0) * 1000 };
      } catch (error) {
        if (error instanceof errors.JWTExpired) return 'The token has expired.';
        const elsewhere = error instanceof errors.JWTClaimValidationFailed && error.claim === 'aud';
        return elsewhere ? 'The token is for another resource.' : 'The token is not valid.';
      }
    },
  };
}
