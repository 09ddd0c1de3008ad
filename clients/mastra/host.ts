import { changed, type FrameworkPrompt, type FrameworkSettings, host, MAX_STEPS } from '../_shared/framework-host.ts';
import { elicitationAnswer, elicitationModes } from '../_shared/host-answers.ts';
import { load } from '../_shared/sdk-host.ts';

interface Listing {
  list(): Promise<unknown>;
  onListChanged(server: string, handler: () => void): Promise<void>;
}

interface Client {
  listTools(): Promise<object>;
  prompts: Listing & { get(params: object): Promise<FrameworkPrompt> };
  resources: Listing & {
    templates(): Promise<unknown>;
    read(server: string, uri: string): Promise<unknown>;
    subscribe(server: string, uri: string): Promise<void>;
    onUpdated(server: string, handler: (params: { uri: string }) => void): Promise<void>;
  };
  disconnect(): Promise<void>;
}

interface Mcp {
  MCPClient: new (options: object) => Client;
}

interface Core {
  Agent: new (options: object) => { generate(messages: object[], options: object): Promise<{ text: string }> };
}

interface Provider {
  createOpenAI(options: object): (model: string) => object;
}

function definitionFor({ entry, callTimeoutMs, optIn }: FrameworkSettings): object {
  return {
    ...(entry.type === 'stdio'
      ? { command: entry.command, args: entry.args, env: entry.env }
      : { url: new URL(entry.url), requestInit: { headers: entry.headers } }),
    timeout: callTimeoutMs,
    capabilities: { elicitation: elicitationModes(optIn) },
    inputRequests: async ({ params }: { params: object }) => elicitationAnswer(params),
    ...(optIn && { forwardInstructions: true, enableProgressTracking: true, tasks: true }),
  };
}

await host('@mastra/mcp', (setting) => {
  const mcp: Mcp = load('@mastra/mcp');
  const core: Core = load('@mastra/core/agent');
  const provider: Provider = load('@ai-sdk/openai');
  const { name: serverName, watched } = setting;
  const { name: modelName, ...endpoint } = setting.model;
  const model = provider.createOpenAI(endpoint)(modelName);
  const client = new mcp.MCPClient({ servers: { [serverName]: definitionFor(setting) } });
  return async () => {
    for (const kind of ['prompts', 'resources'] as const)
      if (watched.includes(kind)) await client[kind].onListChanged(serverName, () => changed(kind));
    return {
      list: {
        prompts: () => client.prompts.list(),
        resources: () => client.resources.list(),
        templates: () => client.resources.templates(),
      },
      read: (uri) => client.resources.read(serverName, uri),
      prompt: (name, args) => client.prompts.get({ serverName, name, args }),
      async subscribe(uri) {
        await client.resources.onUpdated(serverName, (update) => changed(update.uri));
        await client.resources.subscribe(serverName, uri);
      },
      async run(messages, usesTools) {
        const tools = usesTools ? await client.listTools() : {};
        const agent = new core.Agent({ id: 'host', name: 'host', instructions: 'Do as you are asked.', model, tools });
        return (await agent.generate(messages, { maxSteps: MAX_STEPS })).text;
      },
      close: () => client.disconnect(),
    };
  };
});
