// Follows a refusal to the documents that a client needs in order to sign in.
import { asArray, asString, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { ServerConnection } from '../connect/connection.ts';
import { DOCUMENT, whyNotVisit } from '../connect/login.ts';
import type { Exchange } from '../connect/wire/exchange.ts';
import { causeOf, fetchRecorded, readText } from '../connect/wire/http.ts';
import { RecordingTransport } from '../connect/wire/recording-transport.ts';
import { parseBounded } from '../recording/bounded.ts';
import { webUrl } from '../util/addresses.ts';
import { clip } from '../util/text.ts';

export interface Lookup {
  /** The last event of the search. */
  seq: number;
  document?: JsonObject;
  /** Why it is not known whether there is one. */
  unknown?: string;
}

export interface Discovery {
  server: URL;
  refusal: Exchange;
  /** Where the challenge says that the resource's metadata is. */
  pointer: string | undefined;
  resource: Lookup;
  /** The server's own origin, where it has no metadata that names one. */
  issuer: string;
  authorization: Lookup;
}

async function firstDocument(
  recording: RecordingTransport,
  server: URL,
  places: URL[],
  signal: AbortSignal,
): Promise<Lookup> {
  let seq = recording.next - 1;
  for (const url of places) {
    const why = whyNotVisit(url, server);
    try {
      if (why) throw new Error(why);
      const init = {
        headers: { accept: 'application/json' },
        signal: AbortSignal.any([signal, AbortSignal.timeout(DOCUMENT.ms)]),
      };
      const { response, connection, ...head } = await fetchRecorded(recording, url, init);
      const text = (await readText(response, DOCUMENT.bytes)) ?? '';
      const document = parseBounded(text);
      if (response.ok && isObject(document))
        return { seq: recording.record({ kind: 'message', connection, from: 'server', text }), document };
      seq = head.seq;
      if (response.status === 429 || response.status >= 500) throw new Error(`HTTP ${response.status}`);
      if (response.headers.has('location')) throw new Error('it redirects to another origin');
    } catch (error) {
      const unknown = `${clip(url.href, 200)} was not read: ${causeOf(error)}.`;
      return { seq: recording.record({ kind: 'note', from: 'lab', text: unknown }), unknown };
    }
  }
  return { seq };
}

export async function discoverLogin(
  { recorder, options }: ServerConnection,
  address: string,
  refusal: Exchange,
): Promise<Discovery> {
  const { buildDiscoveryUrls, extractWWWAuthenticateParams } = await import('@modelcontextprotocol/client');
  const [recording, server] = [new RecordingTransport(recorder), new URL(address)];
  const challenged = new Response(null, { headers: { 'www-authenticate': refusal.challenge ?? '' } });
  const pointer = extractWWWAuthenticateParams(challenged).resourceMetadataUrl;
  const paths = new Set([server.pathname.replace(/\/$/, ''), '']);
  const wellKnown = [...paths].map((path) => new URL(`/.well-known/oauth-protected-resource${path}`, server));
  const resource = await firstDocument(recording, server, pointer ? [pointer] : wellKnown, options.signal);
  const issuer = asString(asArray(resource.document?.authorization_servers)[0]) ?? server.origin;
  const places = webUrl(issuer) && !resource.unknown ? buildDiscoveryUrls(issuer).map(({ url }) => url) : [];
  const authorization = await firstDocument(recording, server, places, options.signal);
  return { server, refusal, pointer: pointer?.href, resource, issuer, authorization };
}
