import type * as Sdk from '@modelcontextprotocol/client';
import { load } from '../_shared/sdk-host.ts';
import { signInHost } from '../_shared/sign-in-host.ts';

const SDK = '@modelcontextprotocol/client';

await signInHost<Sdk.StreamableHTTPClientTransport>(SDK, () => {
  const sdk: typeof Sdk = load(SDK);
  return {
    client: new sdk.Client({ name: 'mcp-lab-host', version: '1' }, { versionNegotiation: { mode: 'auto' } }),
    UnauthorizedError: sdk.UnauthorizedError,
    ClientCredentialsProvider: sdk.ClientCredentialsProvider,
    transport: (url, provider) =>
      new sdk.StreamableHTTPClientTransport(url, { authProvider: provider as Sdk.OAuthClientProvider }),
    finish: (transport, callback) => transport.finishAuth(callback),
  };
});
