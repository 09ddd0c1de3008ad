import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify as toToml } from 'smol-toml';
import type { Driver } from '../../clients/_shared/driver.ts';
import type { Credentials } from '../../fixture-server/auth/clients.ts';
import { asArray, asObject, type JsonObject, mapStrings } from '../../fixture-server/protocol/json.ts';
import type { ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { callJson, placeholdersIn } from '../cases/placeholders.ts';
import type { Ask, Test } from '../cases/schema.ts';
import { askInWords } from '../cases/words.ts';
import { withLogin } from '../drivers/load.ts';
import { render, renderText, type TestValues } from '../drivers/template.ts';
import { SERVER_NAME } from '../model/context.ts';
import type { Launch } from '../system/child.ts';
import type { Sandbox } from '../system/workspace.ts';
import { clip } from '../util/text.ts';
import { type ClientUnderTest, withNode } from './client-under-test.ts';

/** Linux refuses an argument or a variable past 128 KiB. Only a model can carry a longer value, and it has it whole. */
const VALUE_CHARACTERS = 20_000;

export type LoginCommand = 'before' | 'args';

/** What a client is told of one test comes from this. Nothing of the server's is passed on, so no marker is. */
export interface LaunchInputs {
  entry: ServerEntry;
  test: Test;
  model: { url: string; key: string; name: string };
  /** Set in a case with a sign-in. With `command`, that command of the driver's login is started. */
  signIn?: { credentials: Credentials; env: Record<string, string>; command?: LoginCommand } | undefined;
}

function asksOf({ ask, needs }: Test): Ask[] {
  return needs ? mapStrings(ask, (text) => clip(text, VALUE_CHARACTERS)) : ask;
}

/** What a user would type: the client's own command for a prompt where it has one, and else plain words. */
export function promptFor(driver: Driver | undefined, test: Test): string | string[] {
  const ask = test.ask.find((each) => 'prompt' in each);
  const template = driver?.promptCommand;
  if (!ask || !template) return askInWords(asksOf(test), SERVER_NAME);
  const declared = test.server.prompts?.find(({ name }) => name === ask.prompt)?.arguments ?? [{ name: 'nonce' }];
  const given = declared.flatMap(({ name }) => ask.with?.[name] ?? []);
  const values = { server: SERVER_NAME, name: ask.prompt, arguments: given };
  if (Array.isArray(template)) return render(template, values) as string[];
  return renderText(template, {
    ...values,
    arguments: given.map((value) => (/\s/.test(value) ? JSON.stringify(value) : value)),
  }).trim();
}

/** The driver's model, or the one that it names for a medium that the case sends. */
export function modelFor({ model }: Driver, { server }: Test): string {
  const sent = placeholdersIn(server).map(({ name }) => name);
  return (
    (sent.includes('wav') && model?.media?.audio) ||
    (sent.includes('png') && model?.media?.image) ||
    (model?.name ?? '')
  );
}

function writeFiles(dir: string, files: JsonObject): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    // JSON is YAML too.
    writeFileSync(join(dir, name), name.endsWith('.toml') ? toToml(content) : JSON.stringify(content));
  }
}

export function configured(entry: ServerEntry, { args = [], env, headers }: NonNullable<Test['client']>): ServerEntry {
  return entry.type === 'stdio' ? { ...entry, args: [...entry.args, ...args], env } : { ...entry, headers };
}

/** Writes the client's configuration into its sandbox, and says how to start it. */
export function prepareLaunch(
  subject: ClientUnderTest,
  sandbox: Sandbox,
  { entry, test, model, signIn }: LaunchInputs,
): Launch {
  const config = join(sandbox.dir, 'mcp.json');
  const plain = configured(entry, test.client ?? {});
  // A client may keep its tokens in the very files that configure it.
  const again = existsSync(config);
  if (!again) writeFileSync(config, JSON.stringify({ mcpServers: { [SERVER_NAME]: plain } }));
  const prompt = promptFor(subject.driver, test);
  const callTimeoutMs = test.client?.callTimeoutMs;
  const timeout = callTimeoutMs
    ? { [subject.driver?.callTimeoutEnv ?? 'MCP_LAB_CALL_TIMEOUT_MS']: String(callTimeoutMs) }
    : {};
  const base = { ...sandbox.env, ...timeout, ...signIn?.env };
  const contract = {
    MCP_LAB_CONFIG: config,
    MCP_LAB_ASK: callJson(asksOf(test)),
    MCP_LAB_PROMPT: [prompt].flat().join(' '),
    MCP_LAB_MODEL_URL: model.url,
    MCP_LAB_MODEL_KEY: model.key,
  };
  if (!subject.driver)
    return { command: subject.line, cwd: subject.cwd, env: { ...base, ...subject.env, ...contract } };

  const { installation } = subject;
  const driver = signIn ? withLogin(subject.driver) : subject.driver;
  const program = (signIn && installation.signInProgram) ?? installation.program;
  const args = signIn?.command ? driver.login?.[signIn.command] : driver.args;
  const server: TestValues = {
    ...plain,
    ...Object.fromEntries(Object.entries(signIn?.credentials ?? {}).map(([name, value]) => [`oauth.${name}`, value])),
    server: SERVER_NAME,
    callTimeoutMs,
    callTimeoutSeconds: callTimeoutMs && callTimeoutMs / 1000,
  };
  // A client that has no form for the older transport is given the address as it would be by a user who pastes it.
  const spelt = driver.entry ? render(driver.entry[entry.type] ?? driver.entry.http, server) : plain;
  const own: TestValues = {
    entry: spelt,
    prompt,
    config,
    dir: sandbox.dir,
    'model.url': model.url,
    'model.key': model.key,
    'model.name': model.name,
  };
  const values = { ...installation.values, ...server, ...own };
  if (!again) writeFiles(sandbox.dir, asObject(render(driver.files, values)));
  const env = Object.entries(driver.env).map(([name, value]) => [name, renderText(value, values)]);
  return {
    command: [...program, ...asArray(render(args, values)).map(String)],
    cwd: sandbox.cwd,
    env: { ...withNode(base, installation), ...(driver.kind === 'agent' ? {} : contract), ...Object.fromEntries(env) },
  };
}
