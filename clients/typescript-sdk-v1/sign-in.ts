import type * as Auth from '@modelcontextprotocol/sdk/client/auth.js';
import type * as Extensions from '@modelcontextprotocol/sdk/client/auth-extensions.js';
import type * as Sdk from '@modelcontextprotocol/sdk/client/index.js';
import type * as Http from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { load } from '../_shared/sdk-host.ts';
import { signInHost } from '../_shared/sign-in-host.ts';

const SDK = '@modelcontextprotocol/sdk';

await signInHost<Http.StreamableHTTPClientTransport>(SDK, () => {
  const { Client }: typeof Sdk = load(`${SDK}/client/index.js`);
  const { UnauthorizedError }: typeof Auth = load(`${SDK}/client/auth.js`);
  const { StreamableHTTPClientTransport }: typeof Http = load(`${SDK}/client/streamableHttp.js`);
  return {
    client: new Client({ name: 'mcp-lab-host', version: '1' }),
    UnauthorizedError,
    // Older releases do not have it, and can still sign a user in.
    get ClientCredentialsProvider() {
      return (load(`${SDK}/client/auth-extensions.js`) as typeof Extensions).ClientCredentialsProvider;
    },
    transport: (url, provider) =>
      new StreamableHTTPClientTransport(url, { authProvider: provider as Auth.OAuthClientProvider }),
    finish: (transport, callback) => transport.finishAuth(callback.get('code') ?? ''),
  };
});
