import type { HostAsk } from '../_shared/ask.ts';
import { host } from '../_shared/command-host.ts';

const server = process.env.MCP_LAB_SERVER ?? '';
const output = process.env.MCP_LAB_OUTPUT ? ['--output', process.env.MCP_LAB_OUTPUT] : [];

function commandFor({ list, call, read, with: values = {} }: HostAsk): string[] | undefined {
  // It has no command for prompts or templates. The nearest listing is run, so that the wire shows what it asks for.
  if (list) return [list === 'tools' || list === 'prompts' ? 'list' : 'resource', server, '--json'];
  if (call !== undefined)
    return ['call', '--server', server, '--tool', call, '--args', JSON.stringify(values), ...output];
  return read === undefined ? undefined : ['resource', server, read, ...output];
}

await host({
  argumentsFor: (ask) => commandFor(ask)?.concat('--no-oauth'),
  listing: (stdout) => JSON.parse(stdout),
  // A tool's error and a failed listing are on stdout. Any other error is logged.
  reported: ({ status, stdout, stderr }) =>
    status === 1 ? stdout.trim() || stderr.match(/^\[mcporter\] .*/gm)?.join('\n') : undefined,
});
