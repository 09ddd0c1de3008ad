// A server with no SDK, so that a test can give it any fault. With no options it has none.
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';

export const text = (words) => ({ content: [{ type: 'text', text: words }] });
export const refuse = (words) => ({ ...text(words), isError: true });
export const never = () => new Promise(() => {});
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function inputs(types) {
  const described = Object.entries(types).map(([name, type]) => [name, { type, description: `The ${name} to use.` }]);
  return { type: 'object', properties: Object.fromEntries(described), required: Object.keys(types) };
}

/** `run` answers it, and `lax` leaves its inputs unchecked. */
export function tool(name, more = {}) {
  return {
    name,
    description: `Gives what the station last measured, for the purposes of ${name}.`,
    inputSchema: inputs({ city: 'string' }),
    annotations: { readOnlyHint: true },
    run: ({ city }) => text(`Mild in ${city}.`),
    ...more,
  };
}

const fault = (code, message) => Object.assign(new Error(message), { code });

function methodsOf({ tools = [tool('get_weather')], resources, prompts, pageSize = 1000, instructions, methods }) {
  const capabilities = { tools: {}, ...(resources && { resources: {} }), ...(prompts && { prompts: {} }) };
  const serverInfo = { name: 'kit', version: '1.0.0' };
  return {
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities, serverInfo, instructions }),
    'server/discover': () => ({
      supportedVersions: ['2026-07-28'],
      capabilities,
      instructions,
      _meta: { 'io.modelcontextprotocol/serverInfo': serverInfo },
    }),
    ping: () => ({}),
    'tools/list': ({ cursor = '0' }) => {
      const next = Number(cursor) + pageSize;
      const page = tools.slice(Number(cursor), next).map(({ lax, ...definition }) => definition);
      return { tools: page, nextCursor: next < tools.length ? String(next) : undefined };
    },
    'tools/call': ({ name, arguments: given = {} }, context) => {
      if (process.env.CALL_LOG) appendFileSync(process.env.CALL_LOG, `${name}\n`);
      const { run, lax, inputSchema } = tools.find((each) => each.name === name);
      const wrong = Object.entries(inputSchema?.properties ?? {}).find(([key, { type = 'object' }]) =>
        key in given
          ? type !== (Array.isArray(given[key]) ? 'array' : typeof given[key])
          : inputSchema.required?.includes(key),
      )?.[0];
      return wrong && !lax ? refuse(`${wrong} must be a ${inputSchema.properties[wrong].type}.`) : run(given, context);
    },
    ...(resources && {
      'resources/list': () => ({ resources: resources.map(({ body, ...listed }) => listed) }),
      'resources/read': ({ uri }) => {
        const { body, mimeType } = resources.find((each) => each.uri === uri);
        if (!body) throw fault(-32602, 'No such resource.');
        return { contents: [{ uri, mimeType, ...body }] };
      },
    }),
    ...(prompts && {
      'prompts/list': () => ({ prompts: prompts.map(({ says, ...listed }) => listed) }),
      'prompts/get': ({ name }) => {
        const { says } = prompts.find((each) => each.name === name);
        if (!says) throw fault(-32602, 'That is no known project.');
        return { messages: [{ role: 'user', content: { type: 'text', text: says } }] };
      },
    }),
    ...methods,
  };
}

/** `only` names the one generation that it speaks. A method that gives a string has it sent as the result's JSON. */
function answerer(options) {
  const methods = methodsOf(options);
  return async ({ id, method, params = {} }, send) => {
    if (id === undefined || method === undefined) return undefined;
    const stateless = params._meta?.['io.modelcontextprotocol/protocolVersion'] !== undefined;
    const progress = (count) =>
      send(
        JSON.stringify({
          jsonrpc: '2.0',
          method: 'notifications/progress',
          params: { progressToken: params._meta.progressToken, progress: count },
        }),
      );
    try {
      if (!methods[method] || options.only === (stateless ? 'handshake' : 'stateless'))
        throw fault(-32601, 'Method not found');
      const result = await methods[method](params, { progress });
      if (typeof result === 'string') return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${result}}`;
      const cached = /\/list$|\/read$|discover$/.test(method) ? { ttlMs: 0, cacheScope: 'private' } : {};
      return JSON.stringify({
        jsonrpc: '2.0',
        id,
        result: stateless ? { resultType: 'complete', ...cached, ...result } : result,
      });
    } catch (error) {
      return JSON.stringify({ jsonrpc: '2.0', id, error: { code: error.code ?? -32603, message: error.message } });
    }
  };
}

/** `gate` may answer a request itself, with [status, headers, body]. */
function serveHttp(answer, { transport, gate, stream }) {
  let events;
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const message = body.startsWith('{') ? JSON.parse(body) : {};
    const [status, headers = {}, content] = (await gate?.(request, message, `http://${request.headers.host}`)) ?? [];
    if (status)
      return response.writeHead(status, headers).end(typeof content === 'object' ? JSON.stringify(content) : content);
    const sse = { 'content-type': 'text/event-stream' };
    const route = `${transport} ${request.method} ${request.url.split('?')[0]}`;
    if (route === 'sse GET /mcp') {
      events = response.writeHead(200, sse);
      return events.write('event: endpoint\ndata: /messages\n\n');
    }
    if (route === 'sse POST /messages') {
      response.writeHead(202).end('Accepted');
      const reply = await answer(message, () => {});
      return reply && events.write(`event: message\ndata: ${reply}\n\n`);
    }
    if (route !== 'http POST /mcp') return response.writeHead(request.url === '/mcp' ? 405 : 404).end();
    const reply = await answer(message, () => {});
    if (!reply) return response.writeHead(202).end();
    if (stream) return response.writeHead(200, sse).end(`data: ${reply}\n\n`);
    return response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
  });
  server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
}

export function serve(options = {}) {
  const answer = answerer(options);
  if (options.transport) return serveHttp(answer, options);
  const send = (line) => line && process.stdout.write(`${line}\n`);
  createInterface({ input: process.stdin })
    .on('line', async (line) => send(await answer(JSON.parse(line), send)))
    .on('close', () => options.lingers || process.exit(0));
}
