// The least that a stdio server can be, offering what the tools/call case offers. Nothing is recorded.
import { createInterface } from 'node:readline';

const inputSchema = { type: 'object', properties: { nonce: { type: 'string' } }, required: ['nonce'] };
const results: Record<string, object> = {
  'server/discover': { supportedVersions: ['2026-07-28'], capabilities: { tools: {}, prompts: {}, resources: {} } },
  'tools/list': { tools: [{ name: 'echo', description: 'A tool.', inputSchema }] },
  'prompts/list': { prompts: [{ name: 'greet' }] },
  'resources/list': { resources: [{ name: 'note', uri: 'lab://note' }] },
  'tools/call': { content: [{ type: 'text', text: 'bare-result' }] },
};

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  if (id === undefined) return;
  const result = results[method] && { resultType: 'complete', ttlMs: 0, cacheScope: 'private', ...results[method] };
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});
