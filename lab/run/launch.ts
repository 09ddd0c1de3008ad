import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Driver } from '../../clients/driver.ts';
import type { ServerEntry } from '../../fixture-server/endpoint.ts';
import { mapStrings } from '../../fixture-server/json.ts';
import type { Ask } from '../cases/schema.ts';
import { askInWords } from '../cases/words.ts';
import { render, type TestValues } from '../drivers/template.ts';
import { SERVER_NAME } from '../model/scene.ts';
import type { Launch } from './child.ts';
import type { Subject } from './subject.ts';
import type { Sandbox } from './workspace.ts';

/** What a client is told of one test. No marker is in it. */
export interface Briefing {
  entry: ServerEntry;
  asks: Ask[];
  model: { url: string; key: string; name: string };
}

/** What a user would type: the client's own command for a prompt where it has one, and else plain words. */
export function promptFor(driver: Driver | undefined, asks: Ask[]): string {
  const ask = asks.find((each) => 'prompt' in each);
  if (!ask || !driver?.promptCommand) return askInWords(asks, SERVER_NAME);
  const values = Object.values(ask.with ?? {}).map((value) => (/\s/.test(value) ? JSON.stringify(value) : value));
  return render(driver.promptCommand, { server: SERVER_NAME, name: ask.prompt, arguments: values.join(' ') }).trim();
}

/** Writes the client's configuration into its sandbox, and says how to start it. */
export function prepareLaunch(subject: Subject, sandbox: Sandbox, { entry, asks, model }: Briefing): Launch {
  const config = join(sandbox.dir, 'mcp.json');
  writeFileSync(config, JSON.stringify({ mcpServers: { [SERVER_NAME]: entry } }));
  const prompt = promptFor(subject.driver, asks);
  const contract = {
    MCP_LAB_CONFIG: config,
    MCP_LAB_ASK: JSON.stringify(asks),
    MCP_LAB_PROMPT: prompt,
    MCP_LAB_MODEL_URL: model.url,
    MCP_LAB_MODEL_KEY: model.key,
  };
  if (!subject.driver)
    return { command: subject.line, cwd: subject.cwd, env: { ...sandbox.env, ...subject.env, ...contract } };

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
    env: { ...sandbox.env, ...(driver.model ? {} : contract), ...env },
  };
}
