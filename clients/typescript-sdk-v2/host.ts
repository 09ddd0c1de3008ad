import type * as Sdk from '@modelcontextprotocol/client';
import type * as Tasks from '@modelcontextprotocol/client/ext/tasks';
import type * as Stdio from '@modelcontextprotocol/client/stdio';
import { capabilities, elicitationAnswer, ROOTS_ANSWER, SAMPLING_ANSWER } from '../_shared/host-answers.ts';
import { CALL_OPTIONS, type ConfiguredServer, changed, host, LIST_CHANGED, load, OPT_IN } from '../_shared/sdk-host.ts';

const SDK = '@modelcontextprotocol/client';

function transportFor(
  sdk: typeof Sdk,
  entry: ConfiguredServer,
): Sdk.Transport & { terminateSession?(): Promise<void> } {
  if (entry.type === 'stdio') return new (load(`${SDK}/stdio`) as typeof Stdio).StdioClientTransport(entry);
  const Http = entry.type === 'sse' ? sdk.SSEClientTransport : sdk.StreamableHTTPClientTransport;
  return new Http(new URL(entry.url), { requestInit: { headers: entry.headers } });
}

function tasksExtension(): Tasks.TasksClientExtension | undefined {
  try {
    return new (load(`${SDK}/ext/tasks`) as typeof Tasks).TasksClientExtension();
  } catch (error) {
    // Older releases do not have it.
    if ((error as NodeJS.ErrnoException).code === 'ERR_PACKAGE_PATH_NOT_EXPORTED') return undefined;
    throw error;
  }
}

await host(SDK, (entry) => {
  const sdk: typeof Sdk = load(SDK);
  const tasks = tasksExtension();
  const options = { capabilities: capabilities(OPT_IN), listChanged: LIST_CHANGED, extensions: tasks ? [tasks] : [] };
  const client = new sdk.Client(
    { name: 'mcp-lab-host', version: '1' },
    process.argv.includes('--handshake') ? options : { ...options, versionNegotiation: { mode: 'auto' } },
  );
  client.setRequestHandler('roots/list', () => ROOTS_ANSWER);
  client.setRequestHandler('sampling/createMessage', () => SAMPLING_ANSWER);
  client.setRequestHandler('elicitation/create', ({ params }) => elicitationAnswer(params));
  client.setNotificationHandler('notifications/resources/updated', ({ params }) => changed(params.uri));
  const transport = transportFor(sdk, entry);
  const stateless = (): boolean => client.getProtocolEra() === 'modern';
  return {
    client,
    connect: () => client.connect(transport),
    async call(params) {
      const { logging, extensions } = client.getServerCapabilities() ?? {};
      if (tasks && extensions?.[tasks.id]) {
        const outcome = await tasks.callTool(params, CALL_OPTIONS);
        return outcome.kind === 'task' ? tasks.waitFor(outcome.task.taskId) : outcome;
      }
      const level = logging && stateless() ? { _meta: { 'io.modelcontextprotocol/logLevel': 'info' } } : {};
      return client.callTool({ ...params, ...level }, CALL_OPTIONS);
    },
    subscribe: (uri) =>
      stateless() ? client.listen({ resourceSubscriptions: [uri] }) : client.subscribeResource({ uri }),
    leave: () => transport.terminateSession?.(),
  };
});
