import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { StringDecoder } from 'node:string_decoder';
import { stringify } from 'lossless-json';
import { isObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { fault } from './faults.ts';
import type { Listener, Wire } from './wire.ts';

export function stdioWire(
  entry: { command: string; args: string[]; env?: Record<string, string> },
  listener: Listener,
): Wire {
  const args = fault('split-args')
    ? [...entry.args.slice(0, 2), ...entry.args.slice(2).flatMap((arg) => arg.split(' '))]
    : entry.args;
  const env = { ...(fault('inherit-env') ? process.env : {}), ...(fault('drop-env') ? {} : entry.env) };
  const server = spawn(entry.command, args, { env });
  const exited = once(server, 'exit');
  server.on('exit', () => listener.lost('The server ended.'));
  server.stdin.on('error', () => {});
  if (!fault('ignore-stderr')) server.stderr.resume();

  const decoder = new StringDecoder();
  let held = '';
  server.stdout.on('data', (chunk: Buffer) => {
    const lines = (held + (fault('decode-each-read') ? chunk.toString() : decoder.write(chunk))).split('\n');
    held = lines.pop() ?? '';
    for (const line of fault('one-message-a-read') ? lines.slice(0, 1) : lines) {
      const message = fault('strict-lines') && line.endsWith('\r') ? undefined : tryParse(line);
      if (isObject(message)) listener.message(message);
      else if (fault('strict-lines')) listener.lost('The server wrote something that is not a message.');
    }
  });
  return {
    send: async (message) => void server.stdin.write(`${stringify(message)}\n`),
    settle: async () => {},
    async close() {
      if (fault('kill-server') || fault('ignore-stderr')) server.kill('SIGKILL');
      else if (fault('signal-server')) server.kill('SIGTERM');
      else server.stdin.end();
      await exited;
    },
  };
}
