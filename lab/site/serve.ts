import { Readable } from 'node:stream';
import { Hono } from 'hono';
import { compress } from 'hono/compress';
import { getMimeType, mimes } from 'hono/utils/mime';
import {
  isLoopbackHost,
  type Listener,
  listenOnLoopback,
  type NodeApp,
} from '../../fixture-server/transports/loopback.ts';
import { codeOf, portInUse } from '../util/errors.ts';
import { Site, type SiteSource } from './data.ts';
import { siteFiles } from './files.tsx';

const USUAL_PORT = 4173;

/** Serves the files that `site` would write, each made when it is asked for. */
export async function serveSite({ port, ...source }: SiteSource & { port?: number | undefined }): Promise<Listener> {
  const files = siteFiles(new Site(source));
  const app: NodeApp = new Hono();
  app.use(compress());
  app.get('*', (context) => {
    // Results may be private.
    if (!isLoopbackHost(context.req.header('host') ?? '')) return context.text('Forbidden', 403);
    const path = context.req.path.slice(1) || 'index.html';
    const content = files.get(path);
    if (!content) return context.text('There is no such page. The matrix is at /', 404);
    const body = Readable.toWeb(Readable.from(content(), { objectMode: false })) as ReadableStream;
    const type = getMimeType(path, { ...mimes, atom: 'application/atom+xml' }) ?? 'application/octet-stream';
    return context.body(body, 200, { 'content-type': type });
  });
  try {
    return await listenOnLoopback(app, port ?? USUAL_PORT);
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    if (port === undefined) return listenOnLoopback(app);
    throw portInUse(port);
  }
}
