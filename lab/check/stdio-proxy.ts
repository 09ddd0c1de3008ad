// The client starts the lab's relay. Each time that it does, the lab starts the real server, outside the seal.
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { LIMITS } from '../../fixture-server/protocol/limits.ts';
import { MESSAGE_TOO_LARGE } from '../../fixture-server/protocol/recorder.ts';
import type { ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { FRAME, frame, frameReader } from '../../fixture-server/transports/stdio/frames.cjs';
import { LineSplitter, type ReceivedLine } from '../../fixture-server/transports/stdio/lines.ts';
import { lastWords, ServerProcess } from '../connect/process.ts';
import type { LocalTarget } from '../connect/target.ts';
import { compiled } from '../system/paths.ts';
import type { Workspace } from '../system/workspace.ts';
import type { CallFilter } from './call-filter.ts';

export interface ServerProxy {
  entry: ServerEntry;
  close(): Promise<void>;
}

const ENDINGS = { crlf: '\r\n', none: '' };

/** The very bytes that came, unless the text was changed. */
function bytesOf({ bytes, ending }: ReceivedLine, text: string): Buffer {
  return Buffer.concat([
    text === bytes.toString() ? bytes : Buffer.from(text),
    Buffer.from(ending ? ENDINGS[ending] : '\n'),
  ]);
}

/** Settles when the server has been stopped. */
async function relay(socket: Socket, filter: CallFilter, server: ServerProcess): Promise<void> {
  const connection = filter.nextConnection();
  filter.note(`The client started the server (process ${connection}).`);
  const [up, down] = [new LineSplitter(LIMITS.messageBytes), new LineSplitter(LIMITS.messageBytes)];
  const toClient = (bytes: Buffer | string): void => void (socket.writable && socket.write(frame(FRAME.data, bytes)));
  function pass(lines: ReceivedLine[]): void {
    for (const line of lines) {
      const text = filter.fromServer(connection, line.bytes.toString());
      if (text !== undefined) toClient(bytesOf(line, text));
    }
    if (down.overflowed) filter.recorder.abandon(MESSAGE_TOO_LARGE);
  }
  server.stdout.on('data', (chunk: Buffer) => pass(down.push(chunk)));
  const read = frameReader((type, payload) => {
    if (type === FRAME.end) server.stdin.end();
    for (const line of type === FRAME.data ? up.push(payload) : []) {
      const text = line.bytes.toString();
      const refusal = filter.fromClient(connection, text);
      if (refusal === undefined) server.stdin.write(bytesOf(line, text));
      else if (refusal) toClient(`${refusal}\n`);
    }
    if (up.overflowed) filter.recorder.abandon(MESSAGE_TOO_LARGE);
  });
  socket.on('data', read).on('error', () => {});
  void server.exited.then((how) => {
    pass(down.end());
    if (!server.stopping && !server.stdin.writableEnded)
      filter.note(`Process ${connection} ${how}. ${lastWords(server.stderr)}`, 'server');
    socket.end(frame(FRAME.exit, /status (\d+)/.exec(how)?.[1] ?? '1'));
  });
  await new Promise((resolve) => socket.on('close', resolve));
  await server.stop(0);
}

export async function proxyStdio(
  filter: CallFilter,
  target: LocalTarget,
  workspace: Workspace,
  address: string,
): Promise<ServerProxy> {
  const open = new Map<Socket, Promise<void>>();
  const listener = createServer((socket) =>
    open.set(socket, relay(socket, filter, new ServerProcess(target, workspace))),
  );
  await once(listener.listen(address), 'listening');
  return {
    entry: {
      type: 'stdio',
      command: process.execPath,
      args: [compiled('fixture-server', 'transports', 'stdio', 'relay.cts'), address],
    },
    async close() {
      listener.close();
      for (const socket of open.keys()) socket.destroy();
      await Promise.all(open.values());
    },
  };
}
