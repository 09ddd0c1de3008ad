import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../system/files.ts';
import { UsageError } from '../util/errors.ts';
import { checkId } from './own.ts';

/** `origin` is the lines that say where its program is. */
export function driverTemplate(id: string, origin: string): string {
  return `name: "${id}"
kind: agent
${origin}
version: { args: [--version], pattern: '(\\d+\\.\\d+\\.\\d+)' }
transports: [stdio, http]
model: { dialect: openai-chat, name: lab-model }
entry: # the server, as the client's configuration spells it
  stdio: { command: "{{command}}", args: "{{args}}", env: "{{env}}" }
  http: { url: "{{url}}", headers: "{{headers}}" }
files: # under the test's folder, which holds home/ and work/
  home/.${id}/config.json:
    mcpServers: { "{{server}}": "{{entry}}" }
args: [--print, "{{prompt}}"]
env:
  OPENAI_BASE_URL: "{{model.url}}/v1"
  OPENAI_API_KEY: "{{model.key}}"
  OPENAI_MODEL: "{{model.name}}"
settings: {} # each difference from the client's defaults, in words
`;
}

function template(id: string): string {
  const origin = `homepage: https://example.com
install: { npm: "${id}", version: 1.0.0 }
programs:
  - ["{{node}}", "{{packages}}/${id}/cli.js"]`;
  return `# yaml-language-server: $schema=../../schemas/driver.schema.json
# docs/clients.md explains every field and placeholder. Get tools/call to pass first.
${driverTemplate(id, origin)}`;
}

/** Writes a driver to start from, and gives its path. It never replaces one. */
export function scaffoldClient(id: string): string {
  checkId(id);
  const file = join('clients', id, 'driver.yaml');
  if (existsSync(file)) throw new UsageError(`${file}: exists already.`);
  replaceFile(file, [template(id)]);
  return file;
}
