import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { callBack } from './callback.ts';

test('a callback never takes the connection of an earlier one, and tells silence from absence', async () => {
  const used = new Set();
  const server = createServer(({ socket, url }, response) => {
    if (used.has(socket) || url === '/silent') socket.resetAndDestroy();
    else response.end();
    used.add(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://localhost:${(server.address() as AddressInfo).port}`;
  const statuses = [];
  for (const path of ['/first', '/second', '/silent']) {
    statuses.push(await callBack(new URL(path, origin)));
    await sleep(10);
  }
  await once(server.close(), 'close');
  expect([...statuses, await callBack(new URL(origin))]).toEqual([200, 200, 499, 0]);
});
