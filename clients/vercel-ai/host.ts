import { allPages, type FrameworkPrompt, host, type ListPage, MAX_STEPS } from '../_shared/framework-host.ts';
import { elicitationAnswer } from '../_shared/host-answers.ts';
import { load } from '../_shared/sdk-host.ts';

interface Client {
  instructions?: string;
  tools(): Promise<object>;
  listPrompts(options: object): Promise<ListPage>;
  listResources(options: object): Promise<ListPage>;
  listResourceTemplates(): Promise<unknown>;
  getPrompt(params: object): Promise<FrameworkPrompt>;
  readResource(params: object): Promise<unknown>;
  complete(params: object): Promise<unknown>;
  onElicitationRequest(schema: unknown, handler: (request: { params: object }) => object): void;
  close(): Promise<void>;
}

interface Mcp {
  createMCPClient(config: object): Promise<Client>;
  ElicitationRequestSchema: unknown;
}

interface Stdio {
  Experimental_StdioMCPTransport: new (config: object) => object;
}

interface Ai {
  generateText(options: object): Promise<{ text: string }>;
  isStepCount(steps: number): unknown;
}

interface Provider {
  createOpenAI(options: object): (model: string) => object;
}

await host('@ai-sdk/mcp', ({ entry, model: { name: modelName, ...endpoint }, callTimeoutMs, optIn }) => {
  const mcp: Mcp = load('@ai-sdk/mcp');
  const stdio: Stdio = load('@ai-sdk/mcp/mcp-stdio');
  const ai: Ai = load('ai');
  const provider: Provider = load('@ai-sdk/openai');
  return async () => {
    const remote = { ...entry, ...(optIn && { redirect: 'follow' }) };
    const client = await mcp.createMCPClient({
      transport: entry.type === 'stdio' ? new stdio.Experimental_StdioMCPTransport(entry) : remote,
      capabilities: { elicitation: { form: {} } },
    });
    client.onElicitationRequest(mcp.ElicitationRequestSchema, ({ params }) => elicitationAnswer(params));
    return {
      list: {
        prompts: () => allPages((params) => client.listPrompts({ params })),
        resources: () => allPages((params) => client.listResources({ params })),
        templates: () => client.listResourceTemplates(),
      },
      read: (uri) => client.readResource({ uri }),
      prompt: (name, values) => client.getPrompt({ name, arguments: values }),
      complete: (name, argument) => client.complete({ ref: { type: 'ref/prompt', name }, argument }),
      async run(messages, usesTools) {
        const { text } = await ai.generateText({
          model: provider.createOpenAI(endpoint)(modelName),
          instructions: client.instructions,
          tools: usesTools ? await client.tools() : undefined,
          stopWhen: ai.isStepCount(MAX_STEPS),
          timeout: callTimeoutMs && { toolMs: callTimeoutMs },
          messages,
        });
        return text;
      },
      close: () => client.close(),
    };
  };
});
