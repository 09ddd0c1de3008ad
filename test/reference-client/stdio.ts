import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { JsonObject } from '../../fixture-server/json.ts';

export interface Wire {
  send(message: JsonObject): void;
  close(): void;
}

export function stdioWire(entry: { command: string; args: string[] }, receive: (message: JsonObject) => void): Wire {
  const server = spawn(entry.command, entry.args, { stdio: ['pipe', 'pipe', 'inherit'] });
  createInterface({ input: server.stdout }).on('line', (line) => receive(JSON.parse(line)));
  return {
    send: (message) => void server.stdin.write(`${JSON.stringify(message)}\n`),
    close: () => void server.stdin.end(),
  };
}
