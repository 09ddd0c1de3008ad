// The "server" that a client starts on stdio. It pipes to the lab process and knows nothing of MCP.
// CommonJS with built-ins only, because its start-up is part of every test.
import { connect } from 'node:net';
import { FRAME, frame, frameReader } from './frames.cjs';

const [address = '', ...args] = process.argv.slice(2);
const lab = connect(address);
let signalGraceMs = 0;

function exit(status: number): void {
  process.stdout.write('', () => process.exit(status));
}

lab.write(frame(FRAME.hello, JSON.stringify({ args, env: process.env })));
lab.on(
  'data',
  frameReader((type, payload) => {
    if (type === FRAME.data) process.stdout.write(payload);
    else if (type === FRAME.exit) exit(Number(payload.toString()));
    else if (type === FRAME.grace) signalGraceMs = Number(payload.toString());
    // As in most servers, nothing more is written until the client has taken all of stderr.
    else if (type === FRAME.stderr) process.stderr.write(payload, () => lab.write(frame(FRAME.stderr)));
  }),
);
lab.on('drain', () => process.stdin.resume());
lab.on('error', (error) => {
  process.stderr.write(`mcp-lab relay: lost the lab (${error.message})\n`);
  process.exit(1);
});
lab.on('end', () => exit(0));

process.stdin.on('data', (chunk: Buffer) => {
  if (!lab.write(frame(FRAME.data, chunk))) process.stdin.pause();
});
process.stdin.on('end', () => lab.write(frame(FRAME.end)));
// A client that stops reading may still be writing, and that belongs in the recording.
process.stdout.on('error', () => {});

for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'] as const) {
  const report = (): void => void lab.write(frame(FRAME.signal, signal), () => process.exit(0));
  process.on(signal, () => (signalGraceMs > 0 ? setTimeout(report, signalGraceMs) : report()));
}
