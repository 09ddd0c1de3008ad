// Runs inside the network seal. It offers the lab's loopback ports there, through Unix sockets, and starts the client.
// Its arguments are a JSON list of { port, socket }, and then the client's command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const [routes = '[]', program = '', ...args] = process.argv.slice(2);

const listening = (JSON.parse(routes) as { port: number; socket: string }[]).map(({ port, socket }) => {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    const far = connect({ path: socket, allowHalfOpen: true });
    near.on('error', () => far.destroy()).pipe(far);
    far.on('error', () => near.destroy()).pipe(near);
  });
  return once(server.listen(port, '127.0.0.1'), 'listening');
});

void Promise.all(listening).then(() => {
  spawn(program, args, { stdio: 'inherit' }).on('exit', (status, signal) =>
    signal ? process.kill(process.pid, signal) : process.exit(status ?? 1),
  );
});
