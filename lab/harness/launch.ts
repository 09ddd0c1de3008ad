import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify as toToml } from 'smol-toml';
import type { Driver } from '../../clients/_shared/driver.ts';
import type { Credentials } from '../../fixture-server/auth/clients.ts';
import { asArray, asObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { callJson } from '../cases/placeholders.ts';
import { withLogin } from '../drivers/load.ts';
import { render, renderText, type TestValues, valuesFor } from '../drivers/template.ts';
import type { Launch } from '../system/child.ts';
import type { Sandbox } from '../system/workspace.ts';
import { type ClientUnderTest, withNode } from './client-under-test.ts';
import type { Task } from './task.ts';

export type LoginCommand = 'before' | 'args';

interface NamedServer {
  name: string;
  entry: ServerEntry;
  /** Set where it has a sign-in. */
  credentials?: Credentials | undefined;
}

/** All that a client is told of a session. */
export interface LaunchInputs {
  servers: NamedServer[];
  task: Task;
  model: { url: string; key: string; name: string };
  /** Set where a server has a sign-in. With `command`, that command of the driver's login is started. */
  signIn?: { env: Record<string, string>; command?: LoginCommand | undefined } | undefined;
}

function writeFiles(dir: string, files: JsonObject): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    // JSON is YAML too.
    writeFileSync(join(dir, name), name.endsWith('.toml') ? toToml(content) : JSON.stringify(content));
  }
}

/** The placeholders that differ from one server to the next. */
function serverValues(driver: Driver, { name, entry, credentials }: NamedServer, shared: TestValues): TestValues {
  const oauth = Object.entries(credentials ?? {}).map(([field, value]) => [`oauth.${field}`, value]);
  const values: TestValues = { ...entry, ...Object.fromEntries(oauth), server: name };
  if (!driver.entry) return { ...values, entry };
  // A client that has no form for the older transport is given the address as it would be by a user who pastes it.
  const template = driver.entry[entry.type] ?? driver.entry.http;
  return { ...values, entry: render(template, { ...shared, ...values }) };
}

/** Writes the client's configuration into its sandbox, and says how to start it. */
export function prepareLaunch(
  client: ClientUnderTest,
  sandbox: Sandbox,
  { servers, task, model, signIn }: LaunchInputs,
): Launch {
  const config = join(sandbox.dir, 'mcp.json');
  // A client may keep its tokens in the very files that configure it, so they are written only once.
  const again = existsSync(config);
  const mcpServers = Object.fromEntries(servers.map(({ name, entry }) => [name, entry]));
  if (!again) writeFileSync(config, JSON.stringify({ mcpServers }));
  const { prompt, callTimeoutMs } = task;
  const timeout = callTimeoutMs
    ? { [client.driver?.callTimeoutEnv ?? 'MCP_LAB_CALL_TIMEOUT_MS']: String(callTimeoutMs) }
    : {};
  const base = { ...sandbox.env, ...timeout, ...signIn?.env };
  const contract = {
    MCP_LAB_CONFIG: config,
    MCP_LAB_ASK: callJson(task.asks),
    MCP_LAB_PROMPT: [prompt].flat().join(' '),
    MCP_LAB_MODEL_URL: model.url,
    MCP_LAB_MODEL_KEY: model.key,
  };
  if (!client.driver) return { command: client.line, cwd: client.cwd, env: { ...base, ...client.env, ...contract } };

  const { installation } = client;
  const driver = signIn ? withLogin(client.driver) : client.driver;
  const program = (signIn && installation.signInProgram) ?? installation.program;
  const shared: TestValues = {
    ...installation.values,
    prompt,
    config,
    dir: sandbox.dir,
    callTimeoutMs,
    callTimeoutSeconds: callTimeoutMs && callTimeoutMs / 1000,
    'model.url': model.url,
    'model.key': model.key,
    'model.name': model.name,
  };
  const valuesOf = (server: NamedServer): TestValues => serverValues(driver, server, shared);
  const perServer = servers.map(valuesOf);
  if (!again) writeFiles(sandbox.dir, asObject(render(driver.files, shared, perServer)));
  const args = signIn?.command
    ? render(driver.login?.[signIn.command], shared, servers.filter(({ credentials }) => credentials).map(valuesOf))
    : render(driver.args, shared, perServer);
  const env = Object.entries(driver.env).map(([name, value]) => [
    name,
    renderText(value, valuesFor(value, shared, perServer)),
  ]);
  return {
    command: [...program, ...asArray(args).map(String)],
    cwd: sandbox.cwd,
    env: { ...withNode(base, installation), ...(driver.kind === 'agent' ? {} : contract), ...Object.fromEntries(env) },
  };
}
