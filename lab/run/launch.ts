import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Driver } from '../../clients/driver.ts';
import type { ServerEntry } from '../../fixture-server/endpoint.ts';
import { mapStrings } from '../../fixture-server/json.ts';
import { callJson } from '../cases/placeholders.ts';
import type { Ask, Test } from '../cases/schema.ts';
import { askInWords } from '../cases/words.ts';
import { render, type TestValues } from '../drivers/template.ts';
import { SERVER_NAME } from '../model/scene.ts';
import { clip } from '../text.ts';
import type { Launch } from './child.ts';
import type { Subject } from './subject.ts';
import type { Sandbox } from './workspace.ts';

/** Linux refuses an argument or a variable past 128 KiB. Only a model can carry a longer value, and it has it whole. */
const VALUE_CHARACTERS = 20_000;

/** What a client is told of one test comes from this. Nothing of the server's is passed on, so no marker is. */
export interface Briefing {
  entry: ServerEntry;
  test: Test;
  model: { url: string; key: string; name: string };
}

function asksOf({ ask, needs }: Test): Ask[] {
  return needs ? mapStrings(ask, (text) => clip(text, VALUE_CHARACTERS)) : ask;
}

/** What a user would type: the client's own command for a prompt where it has one, and else plain words. */
export function promptFor(driver: Driver | undefined, test: Test): string {
  const ask = test.ask.find((each) => 'prompt' in each);
  if (!ask || !driver?.promptCommand) return askInWords(asksOf(test), SERVER_NAME);
  const declared = test.server.prompts?.find(({ name }) => name === ask.prompt)?.arguments ?? [{ name: 'nonce' }];
  const values = declared
    .flatMap(({ name }) => ask.with?.[name] ?? [])
    .map((value) => (/\s/.test(value) ? JSON.stringify(value) : value));
  return render(driver.promptCommand, { server: SERVER_NAME, name: ask.prompt, arguments: values.join(' ') }).trim();
}

function configured(entry: ServerEntry, { args = [], env, headers }: NonNullable<Test['client']>): ServerEntry {
  return entry.type === 'stdio' ? { ...entry, args: [...entry.args, ...args], env } : { ...entry, headers };
}

/** Writes the client's configuration into its sandbox, and says how to start it. */
export function prepareLaunch(subject: Subject, sandbox: Sandbox, { entry, test, model }: Briefing): Launch {
  const config = join(sandbox.dir, 'mcp.json');
  writeFileSync(config, JSON.stringify({ mcpServers: { [SERVER_NAME]: configured(entry, test.client ?? {}) } }));
  const prompt = promptFor(subject.driver, test);
  const callTimeoutMs = test.client?.callTimeoutMs;
  const timeout = callTimeoutMs
    ? { [subject.driver?.callTimeoutEnv ?? 'MCP_LAB_CALL_TIMEOUT_MS']: String(callTimeoutMs) }
    : {};
  const base = { ...sandbox.env, ...timeout };
  const contract = {
    MCP_LAB_CONFIG: config,
    MCP_LAB_ASK: callJson(asksOf(test)),
    MCP_LAB_PROMPT: prompt,
    MCP_LAB_MODEL_URL: model.url,
    MCP_LAB_MODEL_KEY: model.key,
  };
  if (!subject.driver)
    return { command: subject.line, cwd: subject.cwd, env: { ...base, ...subject.env, ...contract } };

  const { driver, installation } = subject;
  const values: TestValues = {
    prompt,
    config,
    server: SERVER_NAME,
    'model.url': model.url,
    'model.key': model.key,
    'model.name': model.name,
  };
  const { args, env } = mapStrings({ args: driver.args, env: driver.env }, (text) =>
    render(text, { ...installation.values, ...values }),
  );
  return {
    command: [...installation.program, ...args],
    cwd: sandbox.cwd,
    env: { ...base, ...(driver.model ? {} : contract), ...env },
  };
}
