import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENT_ID } from '../../clients/driver.ts';
import { UsageError } from '../errors.ts';
import { replaceFile } from '../store/files.ts';

function template(id: string): string {
  return `# yaml-language-server: $schema=../../schemas/driver.schema.json
# docs/clients.md explains every field and placeholder. Get tools/call to pass first.
name: "${id}"
homepage: https://example.com
kind: agent
install: { npm: "${id}", version: 1.0.0 }
programs:
  - ["{{node}}", "{{packages}}/${id}/cli.js"]
version: { args: [--version], pattern: '(\\d+\\.\\d+\\.\\d+)' }
transports: [stdio, http]
model: { dialect: openai-chat, name: lab-model }
entry: # the server, as the client's configuration spells it
  stdio: { command: "{{command}}", args: "{{args}}", env: "{{env}}" }
  http: { url: "{{url}}", headers: "{{headers}}" }
files: # under the test's folder, which holds home/ and work/
  home/.${id}/config.json:
    mcpServers: { fx: "{{entry}}" }
args: [--print, "{{prompt}}"]
env:
  OPENAI_BASE_URL: "{{model.url}}/v1"
  OPENAI_API_KEY: "{{model.key}}"
  OPENAI_MODEL: "{{model.name}}"
settings: {} # each difference from the client's defaults, in words
`;
}

/** Writes a driver to start from, and gives its path. It never replaces one. */
export function scaffoldClient(id: string): string {
  if (!CLIENT_ID.test(id))
    throw new UsageError(`"${id}" cannot be a client's id: use lower-case letters, digits, ".", "-" and "_".`);
  const file = join('clients', id, 'driver.yaml');
  if (existsSync(file)) throw new UsageError(`${file}: exists already.`);
  replaceFile(file, [template(id)]);
  return file;
}
