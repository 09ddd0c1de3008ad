// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the hosts write their variables this way
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { UsageError } from '../../util/errors.ts';
import type { NamedTarget } from '../target.ts';
import { readServerConfig } from './read.ts';

type Options = Parameters<typeof readServerConfig>[1];

const ROOT = realpathSync(mkdtempSync(join(tmpdir(), 'lab-config-')));
const SECRET = 's3cret-value';
const URL = 'https://demo.test/mcp';
beforeAll(() => void vi.stubEnv('DEMO_TOKEN', SECRET));
afterAll(() => {
  vi.unstubAllEnvs();
  rmSync(ROOT, { recursive: true });
});

function write(name: string, content: string | Uint8Array | object): string {
  const file = join(ROOT, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content, null, 2),
  );
  return file;
}

function read(name: string, content: string | object, options: Options = {}): NamedTarget & { warnings: string } {
  const warnings: string[] = [];
  const result = readServerConfig(write(name, content), { ...options, onWarning: (each) => warnings.push(each) });
  return { ...result, warnings: warnings.join('\n') };
}

const common = (demo: object): object => ({ mcpServers: { demo } });
const local = (command = ['node', 's.js'], env = {}, cwd?: string): object => ({ type: 'stdio', command, env, cwd });
const remote = (type: string, headers = {}): object => ({ type, url: URL, headers });
const NODE = { command: 'node', args: ['s.js'] };
const ENTRY = JSON.stringify(NODE);
const WHOLE = JSON.stringify(common(NODE));
const BEARER = { Authorization: `Bearer ${SECRET}` };
const KEYED = local(undefined, { K: SECRET });
const CODEX = '[mcp_servers.demo]\ncommand = "node"\nargs = ["s.js"]\n';
const GOOSE = 'extensions:\n  developer: {type: builtin, enabled: true}\n  demo:\n';
const CONTINUE = 'mcpServers:\n  - name: demo\n';
const pack = (fields: object): object => ({ name: 'demo', packages: [{ identifier: 'p', version: '1.0', ...fields }] });

const FORMS: [string, string, string | object, object][] = [
  ['the common form', 'a.json', common({ ...NODE, env: { K: 'v' } }), local(undefined, { K: 'v' })],
  [
    'Claude Code',
    'a.json',
    common({ type: 'streamable-http', url: `\${NONE:-${URL}}`, headers: { Authorization: 'Bearer ${DEMO_TOKEN}' } }),
    remote('http', BEARER),
  ],
  [
    "Claude Code's projects",
    '.claude.json',
    { mcpServers: {}, projects: { [ROOT]: { mcpServers: { demo: NODE, old: NODE }, disabledMcpServers: ['old'] } } },
    local(undefined, {}, ROOT),
  ],
  [
    'VS Code',
    'p/.vscode/mcp.json',
    `// ours\n{"servers":{"demo":{"command":"node","args":["\${workspaceFolder}","\${userHome}",],"env":{"K":"\${env:DEMO_TOKEN}"}}}}`,
    local(['node', join(ROOT, 'p'), homedir()], { K: SECRET }, join(ROOT, 'p')),
  ],
  [
    "VS Code's settings",
    'a.json',
    { mcp: { inputs: [{ id: 'u', default: URL }], servers: { demo: { type: 'sse', url: '${input:u}' } } } },
    remote('sse'),
  ],
  [
    'Cursor',
    'p/.cursor/mcp.json',
    common({ ...NODE, cwd: '.cursor' }),
    local(undefined, {}, join(ROOT, 'p', '.cursor')),
  ],
  [
    'Windsurf',
    'a.json',
    common({ serverUrl: URL, headers: { Authorization: 'Bearer ${file:token.txt}' } }),
    remote('auto', BEARER),
  ],
  [
    'Zed',
    'a.json',
    { context_servers: { demo: { source: 'custom', ...NODE }, b: { settings: {} }, c: { ...NODE, enabled: false } } },
    local(),
  ],
  [
    'older Zed',
    'a.json',
    { context_servers: { demo: { command: { path: 'node', args: ['s.js'], env: { K: SECRET } } } } },
    KEYED,
  ],
  [
    'Codex',
    'a.toml',
    `${CODEX}env_vars = ["DEMO_TOKEN"]\nstartup_timeout_sec = 5\n[mcp_servers."b.c"]\nenabled = false`,
    local(undefined, { DEMO_TOKEN: SECRET }),
  ],
  [
    'remote Codex',
    'a.toml',
    `[mcp_servers.demo]\nurl = "${URL}"\nbearer_token_env_var = "DEMO_TOKEN"\nhttp_headers = { A = "b" }\nenv_http_headers = { C = "DEMO_TOKEN" }`,
    remote('auto', { ...BEARER, A: 'b', C: SECRET }),
  ],
  [
    'Gemini CLI',
    'settings.json',
    { mcp: { excluded: ['b'] }, mcpServers: { b: NODE, demo: { httpUrl: URL, headers: { A: 'x$DEMO_TOKEN' } } } },
    remote('http', { A: `x${SECRET}` }),
  ],
  ["Gemini CLI's second file", 'g/settings.json', { mcpServers: { Old: NODE, demo: NODE } }, local()],
  [
    'OpenCode',
    'a.jsonc',
    { mcp: { demo: { type: 'local', command: ['node', 's.js'], environment: { K: '{env:DEMO_TOKEN}' } } } },
    KEYED,
  ],
  [
    'OpenCode 2',
    'a.json',
    { mcp: { servers: { demo: { type: 'remote', url: URL }, b: { ...NODE, disabled: true } } } },
    remote('auto'),
  ],
  [
    'goose',
    'a.yaml',
    `${GOOSE}    type: stdio\n    cmd: node\n    args: [s.js]\n    envs: {A: b}\n    env_keys: [DEMO_TOKEN]`,
    local(undefined, { A: 'b', DEMO_TOKEN: SECRET }),
  ],
  ['remote goose', 'a.yaml', `${GOOSE}    type: streamable_http\n    uri: ${URL}`, remote('http')],
  [
    'Continue',
    'a.yaml',
    `${CONTINUE}    url: ${URL}\n    requestOptions:\n      headers:\n        Authorization: Bearer \${{ secrets.DEMO_TOKEN }}`,
    remote('auto', BEARER),
  ],
  [
    'Cline',
    'a.json',
    common({ transportType: 'streamableHttp', url: URL, autoApprove: [], timeout: 60 }),
    remote('http'),
  ],
  ['TOML with no extension', 'config', CODEX, local()],
  [
    'an npm package',
    'server.json',
    pack({
      registryType: 'npm',
      packageArguments: [
        { type: 'named', name: '--at', value: 'x{n}', variables: { n: { default: '1' } } },
        { type: 'positional', value: 'go' },
      ],
      environmentVariables: [{ name: 'DEMO_TOKEN', isRequired: true }, { name: 'NONE' }],
    }),
    local(['npx', '-y', 'p@1.0', '--at', 'x1', 'go'], { DEMO_TOKEN: SECRET }),
  ],
  ['a PyPI package', 'server.json', pack({ registryType: 'pypi' }), local(['uvx', 'p@1.0'])],
  [
    'an image',
    'server.json',
    pack({ registryType: 'oci', environmentVariables: [{ name: 'A', default: 'b' }] }),
    local(['docker', 'run', '-i', '--rm', '-e', 'A', 'p:1.0'], { A: 'b' }),
  ],
  [
    'a NuGet package',
    'server.json',
    pack({ registryType: 'nuget', packageArguments: [{ value: 'go' }] }),
    local(['dnx', 'p@1.0', '--yes', '--', 'go']),
  ],
  [
    'a remote in the registry',
    'server.json',
    {
      name: 'demo',
      remotes: [
        {
          type: 'sse',
          url: URL,
          headers: [{ name: 'Authorization', value: 'Bearer {DEMO_TOKEN}', variables: { DEMO_TOKEN: {} } }],
        },
      ],
    },
    remote('sse', BEARER),
  ],
  [
    'numbers as typed in JSON',
    'a.json',
    '{"servers":{"demo":{"command":"x","env":{"A":1.10,"B":true}}}}',
    local(['x'], { A: '1.10', B: 'true' }),
  ],
  [
    'numbers as typed in YAML',
    'a.yaml',
    `${CONTINUE}    command: x\n    env: {A: 007, B: True}`,
    local(['x'], { A: '007', B: 'True' }),
  ],
  ['numbers as typed in TOML', 'a.toml', `${CODEX}env = { A = 1.10 }`, local(undefined, { A: '1.10' })],
  [
    'real escapes and look-alikes',
    'a.json',
    common({ command: 'x', args: ['a\nb', 'C:\\new', '“q” // # /*', 'for x in y:\n z', '<b>x</b>', 'pa$$word'] }),
    local(['x', 'a\nb', 'C:\\new', '“q” // # /*', 'for x in y:\n z', '<b>x</b>', 'pa$$word']),
  ],
  [
    'a program with a space in its path',
    'a.json',
    common({ command: join(ROOT, 'my bin', 'run it') }),
    local([join(ROOT, 'my bin', 'run it')]),
  ],
];

const withArg = (raw: string): string => `{"mcpServers":{"demo":{"command":"x","args":["${raw}"]}}}`;
const SLIPS: [string, string, string | object, object][] = [
  ['UTF-8 with a byte-order mark', 'a.json', `\ufeff${WHOLE}`, local()],
  ['UTF-16LE', 'a.json', Buffer.from(`\ufeff${WHOLE}`, 'utf16le'), local()],
  ['comments', 'a.json', `{"mcpServers":{ // it's\n# "b": {},\n/* "c": {\n}, */ "demo": ${ENTRY}}}`, local()],
  ['trailing comma', 'a.json', '{"mcpServers":{"demo":{"command":"node","args":["s.js",],},},}', local()],
  [
    'comma is missing',
    'a.json',
    '{"mcpServers":{"demo":{"command":"node"\n"args":["a" "b"]}}}',
    local(['node', 'a', 'b']),
  ],
  ['curly', 'a.json', '{“mcpServers”:{“demo”:{“command”: "node”, "args":[“s.js”]}}}', local()],
  ['curly', 'a.toml', CODEX.replace('"node"', '“node”'), local()],
  ['curly', 'a.yaml', `${CONTINUE}    command: “node”\n    args: [“s.js”]`, local()],
  ['no quotes', 'a.json', "{mcpServers:{demo:{command:'node',args:['s.js']}}}", local()],
  ...['C:\\Users\\me', 'C:\\new\\tools', 'C:\\dir\\', '\\\\nas\\tools', 'dist\\run.js', '--at=D:\\temp'].map(
    (path): [string, string, string, object] => ['single backslashes', 'a.json', withArg(path), local(['x', path])],
  ),
  ['single backslashes', 'a.toml', CODEX.replace('s.js', 'C:\\new\\Up'), local(['node', 'C:\\new\\Up'])],
  ['single backslashes', 'a.yaml', `${CONTINUE}    command: "C:\\new\\Up"`, local(['C:\\new\\Up'])],
  ['outer braces', 'a.json', `"demo": ${ENTRY},`, local()],
  ['top level', 'a.json', { demo: NODE }, local()],
  ['braces of its own', 'a.json', `{"mcpServers":{"b":{"disabled":true},{"demo":${ENTRY}}}}`, local()],
  ['inside another', 'a.json', `{"mcpServers":{${WHOLE}}}`, local()],
  ['read as one', 'a.json', `${WHOLE}\n{"mcpServers":{"b":{"disabled":true}}}`, local()],
  [
    'Codex ignores it',
    'a.toml',
    `[mcp_servers.demo]\nurl = "${URL}"\nheaders = { A = "b" }`,
    remote('auto', { A: 'b' }),
  ],
  ['Codex does not', 'a.toml', `${CODEX}env = { K = "\${DEMO_TOKEN}" }`, KEYED],
  ['want "type"', 'a.json', common({ transport: 'http', url: URL }), remote('http')],
  [
    'want "type"',
    'a.json',
    common({ transport: { type: 'sse', url: URL, headers: { A: 'b' } } }),
    remote('sse', { A: 'b' }),
  ],
  [
    'above the heading',
    'a.toml',
    `${CODEX}[mcp_servers.demo.env]\nA = "b"\nenv_vars = ["DEMO_TOKEN"]`,
    local(undefined, { A: 'b', DEMO_TOKEN: SECRET }),
  ],
  [
    'whole command line',
    'a.json',
    common({ command: 'A=b npx "x y" C:\\a *.js ${DEMO_TOKEN}', args: ['z'] }),
    local(['npx', 'x y', 'C:\\a', '*.js', SECRET, 'z'], { A: 'b' }),
  ],
  [
    'whole command line',
    'a.json',
    common({ command: `${join(ROOT, 'my bin', 'run it')} now` }),
    local([join(ROOT, 'my bin', 'run it'), 'now']),
  ],
  ['path with spaces', 'a.json', common({ command: 'Q:\\Program Files\\x.exe' }), local(['Q:\\Program Files\\x.exe'])],
  [
    'read as /c',
    'a.json',
    common({ command: 'cmd', args: ['C:/', 'node', 's.js'] }),
    local([...(process.platform === 'win32' ? ['cmd', '/c'] : []), 'node', 's.js']),
  ],
  [
    'only a bridge',
    'a.json',
    common({
      command: 'cmd',
      args: [
        '/c',
        'npx',
        '-y',
        'mcp-remote@latest',
        URL,
        '--header',
        'Authorization:${AUTH}',
        '--transport',
        'sse-only',
      ],
      env: { AUTH: BEARER.Authorization },
    }),
    remote('sse', BEARER),
  ],
  ['only Gemini', 'a.json', common({ ...NODE, env: { K: '$DEMO_TOKEN' } }), KEYED],
  [
    'stays as it is',
    '.mcp.json',
    common({ ...NODE, env: { K: '$DEMO_TOKEN' } }),
    local(undefined, { K: '$DEMO_TOKEN' }, ROOT),
  ],
  ['Did you mean "args"', 'a.json', common({ command: 'node', arg: ['s.js'] }), local(['node'])],
];

const REFUSALS: [string, string, string | object][] = [
  [
    'a.json:5: mcpServers.demo.env.K: the variable NONE is not set',
    'a.json',
    { mcpServers: { demo: { env: { K: `${SECRET}\${NONE}` }, ...NODE } } },
  ],
  ['a.toml:4: mcp_servers.demo.env.K: YOUR_API_KEY is a placeholder', 'a.toml', `${CODEX}env.K = "YOUR_API_KEY"`],
  ['a.yaml:3: mcpServers[0].command: the variable NONE', 'a.yaml', `${CONTINUE}    command: \${{ secrets.NONE }}`],
  ['<DB_NAME> is a placeholder', 'a.json', withArg(`postgres://me:${SECRET}@db/<DB_NAME>`)],
  ['the input key is not set', 'a.json', withArg('${input:key}')],
  ['must name a variable', 'a.toml', `[mcp_servers.demo]\nurl = "${URL}"\nbearer_token_env_var = "${SECRET}"`],
  ['several servers: a, b. Choose one with --server', 'a.json', { servers: { a: NODE, b: NODE } }],
  ['several servers: demo@user, demo@/p', 'a.json', { ...common(NODE), projects: { '/p': common(NODE) } }],
  ['several servers: npm, sse', 'a.json', { ...pack({ registryType: 'npm' }), remotes: [{ type: 'sse' }] }],
  ['every server is disabled', 'a.json', common({ ...NODE, disabled: true })],
  ['a.json:2: servers.a: is defined more than once', 'a.json', `{"servers":{"a":${ENTRY},\n"a":{"url":"${URL}"}}}`],
  ['is defined more than once', 'a.yaml', `${CONTINUE}    command: a\n    command: b`],
  ['a second server is named', 'a.yaml', `${CONTINUE}    command: a\n  - name: demo\n    command: b`],
  ['a.toml:4: is not valid TOML', 'a.toml', CODEX + CODEX],
  ['unix://', 'a.json', common({ url: 'unix:///demo.sock' })],
  ['pipe://', 'a.json', common({ url: 'pipe:///demo' })],
  ['is not a URL', 'a.json', common({ url: `demo.test/${SECRET}` })],
  ['nothing to launch', 'a.yaml', 'extensions:\n  developer: {type: builtin}'],
  ['both a command and a URL', 'a.json', common({ ...NODE, url: URL })],
  ['needs a shell', 'a.json', common({ command: 'cd x && node s.js' })],
  ['cannot carry', 'a.json', common({ url: URL, headers: { A: `${SECRET}\n!` } })],
  [
    'the value NONE is not set',
    'a.json',
    pack({ registryType: 'npm', environmentVariables: [{ name: 'NONE', isRequired: true }] }),
  ],
  ['listens on a port', 'a.json', pack({ registryType: 'npm', transport: { type: 'sse' } })],
  ['is not valid JSON', 'a.json', withArg('say ""hi""')],
  ['is not valid TOML', 'a.toml', `${CODEX}K = "${SECRET}`],
  ['is not valid YAML', 'a.yaml', `${CONTINUE}    command: *${SECRET}`],
  ['several servers: a, b', 'a.json', { servers: { '//': 'a remark', a: 'npx a', b: NODE } }],
  ['nested too deeply', 'a.yaml', `a: ${'['.repeat(5000)}`],
  ['names no server', 'a.json', { theme: 'dark' }],
];

describe('readServerConfig', () => {
  beforeAll(() => {
    write('token.txt', `${SECRET}\n`);
    write('my bin/run it', '');
    write('g/mcp-server-enablement.json', { old: { enabled: false } });
  });

  it.each(FORMS)('reads %s', (_, file, content, target) => {
    expect(read(file, content)).toEqual({ target, name: 'demo', secrets: expect.any(Array), warnings: '' });
  });

  it.each(SLIPS)('repairs and warns: %s (%s)', (warning, file, content, target) => {
    expect(read(file, content)).toMatchObject({ name: 'demo', warnings: expect.stringContaining(warning) });
    expect(read(file, content).target).toEqual(target);
  });

  it.each(REFUSALS)('refuses: %s', (message, file, content) => {
    expect(() => read(file, content)).toThrow(UsageError);
    expect(() => read(file, content)).toThrow(message);
    expect(() => read(file, content)).not.toThrow(SECRET);
  });

  it('takes the named server, even a disabled one beside a broken one', () => {
    const content = { servers: { broken: { url: 7 }, demo: { ...NODE, disabled: true } } };
    expect(read('a.json', content, { server: 'demo' }).warnings).toContain('is disabled');
    expect(() => read('a.json', content, { server: 'dem' })).toThrow('Did you mean "demo"?');
  });

  it("puts the user's pairs first, and lists what was filled in", () => {
    write('q/.env', 'FILED="from a file"\nA=overridden\n');
    const env = { A: 'YOUR_KEY', B: '${input:id}', C: '${DEMO_TOKEN}', D: '${workspaceFolder}' };
    const given = { A: 'real', id: 'typed', DEMO_TOKEN: 'given' };
    const { target, secrets } = read('q/.vscode/mcp.json', common({ ...NODE, env, envFile: '.env' }), { given });
    const folder = join(ROOT, 'q');
    expect(target).toEqual(
      local(undefined, { ...given, B: 'typed', C: 'given', D: folder, FILED: 'from a file' }, folder),
    );
    expect(secrets.sort()).toEqual(['from a file', 'given', 'typed']);
  });

  it.each([
    common({ url: URL, headers: { Authorization: '${NONE}' } }),
    common({ command: `npx mcp-remote ${URL} --header Authorization:\${A}`, env: { A: 'YOUR_KEY' } }),
    { remotes: [{ url: URL, headers: [{ name: 'Authorization', isRequired: true }] }] },
  ])("lets the user's header replace one that has no value", (content) => {
    const headers = { authorization: 'mine' };
    expect(read('a.json', content, { headers }).target).toEqual(remote('auto', headers));
  });

  it('refuses JSON that is cut off anywhere', () => {
    for (let end = 0; end < WHOLE.length; end++) expect(() => read('a.json', WHOLE.slice(0, end))).toThrow(UsageError);
  });

  it('reads any valid JSON string as JSON does, or says that it did not', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'"\'“”\\/*#,:[]{} \n\tCn.é') }), (word) => {
        const { target, warnings } = read('a.json', common({ command: 'x', args: [word] }));
        if (!warnings.includes('backslashes')) expect(target).toEqual(local(['x', word]));
      }),
    );
  });

  it('gives a target or a UsageError for any bytes and any damage', () => {
    const piece = fc.oneof(
      fc.string({ maxLength: 3 }),
      fc.constantFrom('null', '[]', '{}', '${', '\n', '"', '\\', '__proto__'),
    );
    const damaged = fc
      .tuple(
        fc.constantFrom(...FORMS, ...SLIPS, ...REFUSALS.map(([a, b, c]) => [a, b, c, {}] as const)),
        fc.nat(),
        fc.nat(8),
        piece,
      )
      .map(([[, file, content], place, cut, added]) => {
        const text = typeof content === 'string' ? content : JSON.stringify(content);
        const at = place % text.length;
        return [file, text.slice(0, at) + added + text.slice(at + cut)] as const;
      });
    const bytes = fc.tuple(fc.constantFrom('a.json', 'a.yaml', 'a.toml', 'config'), fc.uint8Array());
    const key = fc.constantFrom(
      ...'command args env url type headers transport cwd env_vars name value variables registryType'.split(' '),
    );
    const leaf = fc.oneof(fc.constantFrom('npm', 'node', URL), fc.jsonValue({ maxDepth: 1 }));
    const shapes = fc
      .dictionary(key, fc.oneof(leaf, fc.dictionary(key, leaf), fc.array(fc.dictionary(key, leaf))), { maxKeys: 4 })
      .chain((entry) => fc.constantFrom(common(entry), pack(entry), { remotes: [entry] }))
      .map((content) => ['a.json', content] as const);
    fc.assert(
      fc.property(fc.oneof(damaged, bytes, shapes), ([file, content]) => {
        try {
          read(file, content);
        } catch (error) {
          if (!(error instanceof UsageError)) throw error;
        }
      }),
      { numRuns: 600 },
    );
  });
});
