import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ServerDefinition } from '../../fixture-server/definition.ts';
import type { ServerEntry } from '../../fixture-server/endpoint.ts';
import type { WireEvent } from '../../fixture-server/events.ts';
import { Fixture } from '../../fixture-server/fixture.ts';
import { serveHttp } from '../../fixture-server/http/serve.ts';
import { Recorder } from '../../fixture-server/recorder.ts';
import { serveStdio } from '../../fixture-server/stdio/serve.ts';
import { compiled } from '../../lab/paths.ts';
import type { Sandbox } from '../../lab/run/workspace.ts';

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
  const relay = compiled('fixture-server', 'stdio', 'relay.cts');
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
