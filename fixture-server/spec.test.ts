import { describe, expect, test } from 'vitest';
import { ENVELOPE, NONCE, sessionOf } from '../test/support/fixture.ts';
import { RESULT_TYPES, specErrors, UNCHECKED_REVISIONS } from '../test/support/spec-schemas.ts';
import { REVISIONS, STATELESS_REVISION } from './protocol/revisions.ts';

const PARAMS = {
  'tools/call': { name: 'echo', arguments: { nonce: NONCE } },
  'prompts/get': { name: 'greet', arguments: { nonce: NONCE } },
  'resources/read': { uri: `lab://note/${NONCE}` },
};

describe('against the official schemas', () => {
  test.for(REVISIONS)('all that the fixture sends is valid in %s', async (revision, { skip }) => {
    skip(UNCHECKED_REVISIONS.includes(revision), 'Only a folder in MCP_SPEC_SCHEMAS has this schema.');
    const stateless = revision === STATELESS_REVISION;
    const common = stateless ? { _meta: ENVELOPE } : { protocolVersion: revision };
    const { request } = sessionOf();
    for (const [method, type] of Object.entries(RESULT_TYPES)) {
      if (method === (stateless ? 'initialize' : 'server/discover')) continue;
      const response = await request(method, { ...common, ...PARAMS[method] });
      expect(specErrors(revision, 'JSONRPCMessage', response)).toBe('');
      expect(specErrors(revision, type, response.result)).toBe('');
      expect(specErrors(revision, type, {})).not.toBe('');
    }
    expect(specErrors(revision, 'JSONRPCMessage', await request('no/such', common))).toBe('');
  });
});
