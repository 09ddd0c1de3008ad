import type * as Sdk from '@modelcontextprotocol/sdk/client/index.js';
import type * as Sse from '@modelcontextprotocol/sdk/client/sse.js';
import type * as Stdio from '@modelcontextprotocol/sdk/client/stdio.js';
import type * as Http from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type * as Types from '@modelcontextprotocol/sdk/types.js';
import { capabilities, elicitationAnswer, ROOTS_ANSWER, SAMPLING_ANSWER } from '../_shared/host-answers.ts';
import { CALL_OPTIONS, type ConfiguredServer, changed, host, LIST_CHANGED, load, OPT_IN } from '../_shared/sdk-host.ts';

const SDK = '@modelcontextprotocol/sdk';

function transportFor(entry: ConfiguredServer): Transport & { terminateSession?(): Promise<void> } {
  if (entry.type === 'stdio') return new (load(`${SDK}/client/stdio.js`) as typeof Stdio).StdioClientTransport(entry);
  const [url, options] = [new URL(entry.url), { requestInit: { headers: entry.headers } }];
  if (entry.type === 'sse') return new (load(`${SDK}/client/sse.js`) as typeof Sse).SSEClientTransport(url, options);
  return new (load(`${SDK}/client/streamableHttp.js`) as typeof Http).StreamableHTTPClientTransport(url, options);
}

await host(SDK, (entry) => {
  const { Client }: typeof Sdk = load(`${SDK}/client/index.js`);
  const types: typeof Types = load(`${SDK}/types.js`);
  const client = new Client(
    { name: 'mcp-lab-host', version: '1' },
    { capabilities: capabilities(OPT_IN), listChanged: LIST_CHANGED },
  );
  client.setRequestHandler(types.ListRootsRequestSchema, () => ROOTS_ANSWER);
  client.setRequestHandler(types.CreateMessageRequestSchema, () => SAMPLING_ANSWER);
  // Older releases have no elicitation.
  if (types.ElicitRequestSchema)
    client.setRequestHandler(types.ElicitRequestSchema, ({ params }) => elicitationAnswer(params));
  client.setNotificationHandler(types.ResourceUpdatedNotificationSchema, ({ params }) => changed(params.uri));
  const transport = transportFor(entry);
  return {
    client,
    connect: () => client.connect(transport),
    async call(params, tool) {
      if (tool?.execution?.taskSupport !== 'required') return client.callTool(params, undefined, CALL_OPTIONS);
      let last: unknown;
      for await (const message of client.experimental.tasks.callToolStream(params, undefined, CALL_OPTIONS))
        last = message;
      return last;
    },
    subscribe: (uri) => client.subscribeResource({ uri }),
    leave: () => transport.terminateSession?.(),
  };
});
