import { allPages, host, type ListPage, MAX_STEPS, withImagesAs } from '../_shared/framework-host.ts';
import { load } from '../_shared/sdk-host.ts';

interface Server {
  connect(): Promise<void>;
  listResources(params?: object): Promise<ListPage>;
  listResourceTemplates(params?: object): Promise<ListPage>;
  readResource(uri: string): Promise<unknown>;
  close(): Promise<void>;
}

type ServerClass = new (options: object) => Server;

interface Agents extends Record<'MCPServerStdio' | 'MCPServerStreamableHttp' | 'MCPServerSSE', ServerClass> {
  Agent: new (options: object) => object;
  OpenAIProvider: new (options: object) => object;
  Runner: new (
    options: object,
  ) => { run(agent: object, input: object[], options: object): Promise<{ finalOutput: unknown }> };
  setTracingDisabled(disabled: boolean): void;
}

await host('@openai/agents', ({ name, entry, model: { name: model, ...endpoint }, callTimeoutMs, optIn }) => {
  const agents: Agents = load('@openai/agents');
  agents.setTracingDisabled(true);
  const common = { name, timeout: callTimeoutMs, ...(optIn && { useStructuredContent: true }) };
  const Remote = entry.type === 'sse' ? agents.MCPServerSSE : agents.MCPServerStreamableHttp;
  const server =
    entry.type === 'stdio'
      ? new agents.MCPServerStdio({ ...common, command: entry.command, args: entry.args, env: entry.env })
      : new Remote({ ...common, url: entry.url, requestInit: { headers: entry.headers } });
  const runner = new agents.Runner({ modelProvider: new agents.OpenAIProvider(endpoint) });
  return async () => {
    await server.connect();
    return {
      list: {
        resources: () => allPages((params) => server.listResources(params)),
        templates: () => allPages((params) => server.listResourceTemplates(params)),
      },
      read: (uri) => server.readResource(uri),
      async run(messages, usesTools) {
        const agent = new agents.Agent({ name: 'host', model, mcpServers: usesTools ? [server] : [] });
        const input = withImagesAs(messages, (image) => ({ type: 'input_image', image }));
        return (await runner.run(agent, input, { maxTurns: MAX_STEPS })).finalOutput;
      },
      close: () => server.close(),
    };
  };
});
