import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ServerDefinition } from '../../fixture-server/core/definition.ts';
import { Fixture } from '../../fixture-server/core/fixture.ts';
import type { WireEvent } from '../../fixture-server/protocol/events.ts';
import { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import { serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { serveStdio } from '../../fixture-server/transports/stdio/serve.ts';
import { compiled } from '../../lab/system/paths.ts';
import type { Sandbox } from '../../lab/system/workspace.ts';

/** Serves the fixture as a test does, with each event written to a journal first, while `work` runs. */
export async function withFixture<T>(
  definition: ServerDefinition,
  transport: 'stdio' | 'http',
  { dir, socket }: Sandbox,
  work: (entry: ServerEntry, events: WireEvent[]) => Promise<T>,
): Promise<T> {
  const journal = openSync(join(dir, 'journal'), 'w');
  const recorder = new Recorder<WireEvent>((line) => writeFileSync(journal, line));
  const fixture = new Fixture(definition, '', recorder);
  const relay = compiled('fixture-server', 'transports', 'stdio', 'relay.cts');
  const endpoint = await (transport === 'http'
    ? serveHttp(fixture, transport)
    : serveStdio(fixture, { address: socket, relay, watch: { variables: [], key: 'none' } }));
  try {
    return await work(endpoint.entry, recorder.events);
  } finally {
    recorder.end();
    endpoint.close();
    closeSync(journal);
  }
}
