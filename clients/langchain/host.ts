import { changed, type FrameworkSettings, host, withImagesAs } from '../_shared/framework-host.ts';
import { elicitationAnswer } from '../_shared/host-answers.ts';
import { load } from '../_shared/sdk-host.ts';

interface Adapter {
  listTools(): Promise<object[]>;
  listResources(): Promise<unknown>;
  listResourceTemplates(): Promise<unknown>;
  readResource(server: string, uri: string): Promise<unknown>;
  close(): Promise<void>;
}

interface Interrupt {
  value: { requests: Record<string, object> };
}

interface State {
  messages: { text: string }[];
  __interrupt__?: Interrupt[];
}

interface Adapters {
  MCPAdapter: new (config: object) => Adapter;
  createMCPElicitationResume(pending: Interrupt, responses: object): object;
}

interface LangChain {
  createAgent(options: object): { invoke(input: object, config: object): Promise<State> };
}

interface LangGraph {
  MemorySaver: new () => object;
  Command: new (options: object) => object;
}

interface Provider {
  ChatOpenAI: new (options: object) => object;
}

const THREAD = { configurable: { thread_id: 'host' } };

function connectionFor({
  entry: { type, ...entry },
  callTimeoutMs,
  watched,
  subscriptions,
  optIn,
}: FrameworkSettings): object {
  return {
    transport: type,
    ...entry,
    defaultToolTimeout: callTimeoutMs,
    ...(process.argv.includes('--legacy') && { mode: 'legacy' }),
    ...(watched.includes('resources') && { onResourcesListChanged: () => changed('resources') }),
    ...(subscriptions.length > 0 && {
      resourceSubscriptions: subscriptions,
      onResourcesUpdated: ({ uri }: { uri: string }) => changed(uri),
    }),
    ...(optIn && { logLevel: 'info', onMessage: () => {}, onProgress: () => {}, outputHandling: 'content' }),
  };
}

await host('@langchain/mcp-adapters', (setting) => {
  const adapters: Adapters = load('@langchain/mcp-adapters');
  const langchain: LangChain = load('langchain');
  const graph: LangGraph = load('@langchain/langgraph');
  const provider: Provider = load('@langchain/openai');
  const { name, apiKey, baseURL } = setting.model;
  const model = new provider.ChatOpenAI({ model: name, apiKey, configuration: { baseURL }, useResponsesApi: true });
  const adapter = new adapters.MCPAdapter({ servers: { [setting.name]: connectionFor(setting) } });

  function answering(pending: Interrupt): object {
    const answers = Object.entries(pending.value.requests).map(([key, params]) => [key, elicitationAnswer(params)]);
    return new graph.Command({ resume: adapters.createMCPElicitationResume(pending, Object.fromEntries(answers)) });
  }

  return async () => ({
    list: { resources: () => adapter.listResources(), templates: () => adapter.listResourceTemplates() },
    read: (uri) => adapter.readResource(setting.name, uri),
    async run(messages, usesTools) {
      const tools = usesTools ? await adapter.listTools() : [];
      const agent = langchain.createAgent({ model, tools, checkpointer: new graph.MemorySaver() });
      const input = withImagesAs(messages, (url) => ({ type: 'image_url', image_url: { url } }));
      let state = await agent.invoke({ messages: input }, THREAD);
      while (state.__interrupt__?.[0]) state = await agent.invoke(answering(state.__interrupt__[0]), THREAD);
      return state.messages.at(-1)?.text;
    },
    close: () => adapter.close(),
  });
});
