import type { HostAsk } from '../_shared/ask.ts';
import { host } from '../_shared/command-host.ts';

/** The line with which the CLI ends its stderr when it fails. */
const ENVELOPE = /\{"error":\{"code":.*\}\}(?=\s*$)/;

function argumentsFor({ list, call, prompt, read, with: values = {} }: HostAsk): string[] | undefined {
  if (list) return ['--method', list === 'templates' ? 'resources/templates/list' : `${list}/list`];
  if (call !== undefined)
    return ['--method', 'tools/call', '--tool-name', call, '--tool-args-json', JSON.stringify(values)];
  if (read !== undefined) return ['--method', 'resources/read', '--uri', read];
  if (prompt === undefined) return undefined;
  const pairs = Object.entries(values).flatMap(([name, value]) => ['--prompt-args', `${name}=${value}`]);
  return ['--method', 'prompts/get', '--prompt-name', prompt, ...pairs];
}

await host({
  argumentsFor,
  listing: (stdout) => JSON.parse(stdout).result,
  reported({ stdout, stderr }) {
    const envelope = ENVELOPE.exec(stderr)?.[0];
    return envelope && stdout + envelope;
  },
});
