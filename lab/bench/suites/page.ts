// The page of the browser suite. It loads nothing, and tells its server what is done to it.
import { randomInt } from 'node:crypto';
import { Hono } from 'hono';
import { listenOnLoopback, type NodeApp } from '../../../fixture-server/transports/loopback.ts';
import { randomNonce } from '../../util/ids.ts';

export const BUTTON = { id: 'press', label: 'Press me' };
export const FIELD = { id: 'field', label: 'Lab field' };

export interface Page {
  url: string;
  /** In the page, and in no request to the server under test. */
  marker: string;
  /** Its background, which is this run's own. */
  colour: number[];
  seen: { visit: boolean; click: boolean; value: string };
  close(): void;
}

export async function servePage(): Promise<Page> {
  const [path, marker] = [`/${randomNonce()}`, randomNonce()];
  const colour = [randomInt(40, 100), randomInt(110, 220), randomInt(110, 220)];
  const seen = { visit: false, click: false, value: '' };
  const app: NodeApp = new Hono();
  app.get(path, (context) => {
    seen.visit = true;
    return context.html(`<!doctype html><html lang="en"><title>mcp-lab</title><link rel="icon" href="data:,">
<body style="background: rgb(${colour})"><h1>${marker}</h1>
<button id="${BUTTON.id}">${BUTTON.label}</button> <input id="${FIELD.id}" aria-label="${FIELD.label}">
<script>
let sent = Promise.resolve(), last = '';
const tell = (what, body) => { sent = sent.then(() => fetch('${path}/' + what, { method: 'POST', body })); };
${BUTTON.id}.onclick = () => tell('click');
setInterval(() => ${FIELD.id}.value === last || tell('value', last = ${FIELD.id}.value), 50);
</script>`);
  });
  app.post(`${path}/:what`, async (context) => {
    if (context.req.param('what') === 'click') seen.click = true;
    else seen.value = await context.req.text();
    return context.body(null, 204);
  });
  const { origin, close } = await listenOnLoopback(app);
  return { url: origin + path, marker, colour, seen, close };
}
