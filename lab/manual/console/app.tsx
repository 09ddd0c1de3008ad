import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { streamSSE } from 'hono/streaming';
import type { NodeApp } from '../../../fixture-server/transports/loopback.ts';
import { isLoopbackHost } from '../../../fixture-server/transports/loopback.ts';
import { type Element, renderPage } from '../../report/html/document.tsx';
import { styleSheet } from '../../report/html/styles.ts';
import { compiled, PACKAGE_ROOT } from '../../system/paths.ts';
import { messageOf } from '../../util/errors.ts';
import { visible } from '../../util/text.ts';
import { whoFrom } from '../identity.ts';
import type { ManualSession } from '../session.ts';
import { CASE_OUTCOMES, type CaseOutcome as How } from '../words.ts';
import { CasePage } from './case-page.tsx';
import { EndPage, type EndPageState, FarewellPage } from './end-page.tsx';
import { liveParts } from './live.tsx';
import type { FormDraft } from './parts.tsx';
import { SetupPage } from './setup-page.tsx';

const BODY_BYTES = 12_000_000;

/** How often at most a page is brought up to date, and how long it may go without a sign of life. */
const LIVE_MS = { least: 100, most: 15_000 };

export interface ConsoleHooks {
  /** Writes the file to submit. */
  ending(): EndPageState;
  /** Called once the last page has been sent. */
  onFinished(): void;
}

/** Another site can post to this machine, or point its own name at it. */
function isOwn({ req }: Context): boolean {
  const host = req.header('host') ?? '';
  const sameOrigin = (req.header('origin') ?? `http://${host}`) === `http://${host}`;
  const opened = req.method === 'GET' && req.header('sec-fetch-dest') === 'document';
  const sameSite = /^(same-origin|none)$/.test(req.header('sec-fetch-site') ?? 'none');
  return isLoopbackHost(host) && sameOrigin && (opened || sameSite);
}

async function formOf({ req }: Context): Promise<Record<string, string>> {
  const fields = Object.entries(await req.parseBody());
  return Object.fromEntries(fields.map(([name, value]) => [name, String(value).replaceAll('\r\n', '\n').trim()]));
}

function follow(context: Context, session: ManualSession): Response {
  return streamSSE(context, async (stream) => {
    let changed = true;
    const onChange = (): void => {
      changed = true;
    };
    session.on('change', onChange);
    for (let idleMs = 0; !stream.aborted; idleMs += LIVE_MS.least) {
      if (changed || idleMs > LIVE_MS.most) {
        [changed, idleMs] = [false, 0];
        const parts = Object.entries(liveParts(session)).map(([id, part]) => [id, visible(part?.toString() ?? '')]);
        const attempt = session.open?.attempt.id ?? '';
        await stream.writeSSE({ data: JSON.stringify({ attempt, parts: Object.fromEntries(parts) }), retry: 1000 });
      }
      await stream.sleep(LIVE_MS.least);
    }
    session.off('change', onChange);
  });
}

/** Everything is under the token, which is in the path because a cookie would go to every port of this machine. */
export function consoleApp(session: ManualSession, { ending, onFinished }: ConsoleHooks): NodeApp {
  const { state } = session;
  const base = `/${state.console.token}`;
  const app: NodeApp = new Hono();
  const self = ["'self'"];
  const contentSecurityPolicy = {
    defaultSrc: self,
    imgSrc: ['data:'],
    formAction: self,
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  };
  app.use(secureHeaders({ contentSecurityPolicy, referrerPolicy: 'same-origin', strictTransportSecurity: false }));
  app.use(async (context, next) => {
    context.header('cache-control', 'no-store');
    return isOwn(context) ? next() : context.text('Forbidden', 403);
  });
  app.use(
    bodyLimit({ maxSize: BODY_BYTES, onError: ({ text }) => text('That is too large. Go back, and shorten it.', 413) }),
  );
  app.notFound(({ text }) => text('Open the whole address that "mcp-lab operate" printed.', 404));
  app.onError((error, { text }) => text(`${messageOf(error)}\nGo back, and try again.`, 500));

  function page(draft: FormDraft, last?: string): Element {
    const { open } = session;
    if (!state.who) return <SetupPage session={session} draft={draft} />;
    return open ? (
      <CasePage session={session} open={open} draft={draft} last={last} />
    ) : (
      <EndPage {...ending()} last={last} />
    );
  }

  // One at a time, since a second press of a button may come while the fixture is being changed.
  let queue: Promise<unknown> = Promise.resolve();
  function action(name: string, act: (values: Record<string, string>) => Promise<unknown>): void {
    app.post(`${base}/${name}`, async (context) => {
      const values = await formOf(context);
      const acted = queue.then(() => act(values));
      queue = acted.catch(() => {});
      const refusal = await acted.catch(messageOf);
      if (typeof refusal === 'string') return context.html(renderPage('', page({ values, refusal })), 409);
      const fragment = name === 'withhold' ? '' : '#';
      return context.redirect(
        `${base}/${name === 'close' ? `?last=${encodeURIComponent(values.attempt ?? '')}` : ''}${fragment}`,
        303,
      );
    });
  }

  action('begin', async (values) => {
    const who = whoFrom(session.client, state.address.publicOrigin !== undefined, values);
    return typeof who === 'string' ? who : session.begin(who);
  });
  action('close', async ({ attempt, ending: how = '', answer = '', note = '', screenshot }) => {
    // A page that was left open, or a second press, must not close the next case.
    if (attempt !== session.current?.id) return undefined;
    if (!Object.hasOwn(CASE_OUTCOMES, how)) return 'Choose one of the buttons.';
    const image = screenshot ? Buffer.from(screenshot.replace(/^data:[^,]*,/, ''), 'base64') : undefined;
    return session.close({ ending: how as How, answer, note, screenshot: image });
  });
  action('repeat', ({ attempt = '' }) => session.repeat(attempt));
  action('skip-rest', () => session.skipRest());
  action('withhold', async ({ result = '' }) => {
    state.withheld = state.withheld.includes(result)
      ? state.withheld.filter((id) => id !== result)
      : [...state.withheld, result];
    session.save();
  });
  app.post(`${base}/finish`, (context) => {
    if (session.current) return context.redirect(`${base}/`, 303);
    const farewell = renderPage('', <FarewellPage {...ending()} />);
    // The page still has its styles to fetch.
    setTimeout(onFinished, 500);
    return context.html(farewell);
  });

  app.get(base, ({ redirect }) => redirect(`${base}/`));
  app.get(`${base}/`, ({ html, req }) => html(renderPage('', page({ values: {} }, req.query('last')))));
  app.get(`${base}/live`, (context) => follow(context, session));
  app.get(`${base}/console.css`, ({ body }) => {
    const own = readFileSync(join(PACKAGE_ROOT, 'lab', 'manual', 'console', 'console.css'), 'utf8');
    return body(styleSheet('base', 'parts') + own, 200, { 'content-type': 'text/css' });
  });
  app.get(`${base}/console.js`, ({ body }) =>
    body(readFileSync(compiled('lab', 'site', 'browser', 'console.ts'), 'utf8'), 200, {
      'content-type': 'text/javascript',
    }),
  );
  return app;
}
