// A client tries a listener of the test's own, on loopback outside the seal. The control is the same client with no seal.
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { networkSeal } from '../lab/system/seal.ts';
import { server } from './servers/servers.ts';
import { jsonLines, scratch, scripted, start } from './support/lab.ts';

/** CI on Linux has to have the seal, so there its absence fails these tests. */
const mayBeSkipped = !(process.env.CI && process.platform === 'linux');

const DRIVER = {
  name: 'Caller',
  kind: 'framework',
  programs: [['{{node}}', 'client.mjs']],
  version: { args: ['--version'], pattern: '^(.+)' },
  transports: ['stdio'],
  model: { dialect: 'openai-chat', name: 'any' },
};

/** The client also tries the lab's model, which shows that it can connect at all. */
async function listenerAndClient() {
  const heard = { connections: 0 };
  const listener = createServer((socket) => {
    heard.connections++;
    socket.end();
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => void listener.close());
  const dir = scratch({
    'client.mjs': `if (process.argv.includes('--version')) console.log('1.0.0'); else await import('./body.mjs');`,
    'body.mjs': scripted(`
      const { connect } = await import('node:net');
      const attempt = (port) => new Promise((resolve) =>
        connect(port, '127.0.0.1', function () { this.end(); resolve('reached'); }).on('error', ({ code }) => resolve(code)));
      await request('tools/list');
      const model = await attempt(new URL(process.env.MCP_LAB_MODEL_URL).port);
      console.error('model', model, 'listener', await attempt(${listener.address().port}));`),
    'mcp-lab.yaml': JSON.stringify({ client: { id: 'caller', driver: DRIVER }, cases: ['tools/call'] }),
  });
  return { dir, heard };
}

/** A PATH on which the system seems to have no seal. */
function pathWithoutSeal() {
  const bin = scratch({ unshare: '#!/bin/sh\nexit 1\n' });
  chmodSync(join(bin, 'unshare'), 0o755);
  return bin + delimiter + process.env.PATH;
}

const stderrIn = (events) => events.find(({ kind, stream }) => kind === 'client-output' && stream === 'stderr')?.text;

afterEach(() => void vi.unstubAllEnvs());

describe.skipIf(mayBeSkipped && 'unavailable' in networkSeal()).each([
  { sealed: true, said: 'model reached listener ECONNREFUSED\n' },
  { sealed: false, said: 'model reached listener reached\n' },
])('sealed: $sealed', ({ sealed, said }) => {
  test('a client in a run reaches the listener only where it is not sealed, and its result says which', async () => {
    const { dir, heard } = await listenerAndClient();
    const { stdout, stderr } = await start(dir, ['run', '--json'], sealed ? {} : { PATH: pathWithoutSeal() }).done;
    const [result] = jsonLines(stdout);
    expect(result?.sealed, stderr).toBe(sealed);
    expect([stderrIn(result.traffic), heard.connections > 0]).toEqual([said, !sealed]);
  });

  test('a client in a check reaches the listener only where it is not sealed', async () => {
    const { dir, heard } = await listenerAndClient();
    if (!sealed) vi.stubEnv('PATH', pathWithoutSeal());
    // A process looks for the seal only once.
    vi.resetModules();
    const { runCheckSession } = await import('../lab/check/session.ts');
    const { survey } = await import('../lab/check/survey.ts');
    const { withConnection } = await import('../lab/connect/access.ts');
    const { ownClient } = await import('../lab/drivers/own.ts');
    const { installedClient } = await import('../lab/harness/client-under-test.ts');
    const events = await withConnection({ stdio: server().stdio }, async (connection) => {
      const { workspace, signal } = connection.options;
      const own = ownClient({ id: 'caller', driver: DRIVER, source: dir });
      const client = await installedClient(own, { path: dir }, workspace, signal);
      return runCheckSession(connection, await survey(connection), [], client);
    });
    expect([stderrIn(events), heard.connections > 0]).toEqual([said, !sealed]);
  });
});
