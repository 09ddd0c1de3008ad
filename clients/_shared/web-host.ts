// What the hosts of web interfaces share. A host starts the client's web server, works its page in Chromium as a
// willing user would, and prints what the page shows as the result of each item of the ask list.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import type { HostAsk } from './ask.ts';

/**
 * One visit to a client's page. A method gives what the page shows as the result of that action, or nothing where it
 * shows none. It never reads a panel of history or traffic, which holds every marker. It throws where it is lost.
 */
export interface PageSession {
  connect(): Promise<string | undefined>;
  connected(): Promise<boolean>;
  perform(ask: HostAsk): Promise<string | undefined>;
  /** Reads a resource again, if the page says that it has changed. */
  follow(uri: string): Promise<string | undefined>;
  disconnect(): Promise<void>;
}

export interface WebClient {
  /** The variables that make its server listen on this port of 127.0.0.1, and ask for this token. */
  env(port: number, token: string): Record<string, string>;
  /** The page to open. */
  path(token: string): string;
  visit(page: Page): PageSession;
}

/** The lab takes this status for its own error, and any other failing one for a crash of the client. */
const HOST_FAULT = 3;
const CONTROL_WAIT_MS = 20_000;
const SERVER_END_MS = 5000;
const POLL_MS = 100;
const VIEWPORT = { width: 1280, height: 700 };
const NO_MOTION = '*, ::before, ::after { animation: none !important; transition: none !important }';
const BROWSER_ARGS = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  // Grey edges make a smaller picture.
  '--disable-lcd-text',
  // A page may ask for fonts from elsewhere, and not every system can seal a test.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

/** The client's script, and the driver's arguments. */
const program = process.argv.slice(2);

/** Whether a condition comes to hold in time. A wait for the client has no limit but the test's own. */
export async function comes(holds: () => Promise<boolean>, ms: number = Number.POSITIVE_INFINITY): Promise<boolean> {
  const end = Date.now() + ms;
  while (!(await holds())) {
    if (Date.now() > end) return false;
    await delay(POLL_MS);
  }
  return true;
}

/** The text of a part of the page once it is still, and the address of each picture that the browser drew there. */
export async function shown(part: Locator): Promise<string> {
  const look = async (): Promise<string> => {
    const pictures = await part
      .locator('img:visible')
      .evaluateAll((images) => images.filter((image) => image.naturalWidth > 0).map((image) => image.src));
    return [await part.innerText(), ...pictures].join('\n');
  };
  for (let last = await look(); ; ) {
    await delay(3 * POLL_MS);
    const now = await look();
    if (now === last) return now;
    last = now;
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

function hasEnded({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}

async function answers(origin: string): Promise<boolean> {
  const response = await fetch(origin, { method: 'HEAD' }).catch(() => undefined);
  return response !== undefined;
}

async function walk(visit: PageSession, asks: HostAsk[]): Promise<void> {
  const print = (text: string | undefined): void => {
    // One line a result, as the judge looks on a marker's own line for words such as "error".
    if (text) console.log(text.replace(/\n+/g, ' | '));
  };
  print(await visit.connect());
  for (const ask of asks) {
    // Connecting again would be the host's recovery, and not the client's.
    if (await visit.connected()) print(await visit.perform(ask));
    else console.error('Left out, as the client is not connected:', JSON.stringify(ask));
  }
  for (const { subscribe: uri } of asks) if (uri !== undefined) print(await visit.follow(uri));
}

/** Covers whatever shows a path of this machine, the user's name, an address of the test or the token. */
async function photograph(page: Page, token: string): Promise<void> {
  const hidden: string[] = [...JSON.parse(process.env.MCP_LAB_HIDDEN ?? '[]'), '127.0.0.1', token];
  const spellings = hidden.flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);
  const pattern = new RegExp(spellings.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'));
  await page.screenshot({
    path: process.env.MCP_LAB_SCREENSHOT,
    mask: page.frames().map((frame) => frame.getByText(pattern)),
    maskColor: '#ccc',
    animations: 'disabled',
  });
}

async function browse(client: WebClient, browser: Browser, origin: string, token: string): Promise<void> {
  const page = await browser.newPage({
    viewport: VIEWPORT,
    reducedMotion: 'reduce',
    locale: 'en-US',
    timezoneId: 'UTC',
  });
  page.setDefaultTimeout(CONTROL_WAIT_MS);
  await page.goto(origin + client.path(token));
  await page.addStyleTag({ content: NO_MOTION });
  const visit = client.visit(page);
  try {
    await walk(visit, JSON.parse(process.env.MCP_LAB_ASK ?? ''));
  } finally {
    // No verdict rests on it.
    await photograph(page, token).catch(() => console.error('The screenshot could not be taken.'));
  }
  if (await visit.connected()) await visit.disconnect();
}

export async function host(client: WebClient): Promise<void> {
  // Outside a test, the lab only asks for the version.
  if (!process.env.MCP_LAB_ASK) {
    process.exitCode = spawnSync(process.execPath, program, { stdio: 'inherit' }).status ?? 1;
    return;
  }

  const [port, token] = [await freePort(), randomBytes(16).toString('hex')];
  const origin = `http://127.0.0.1:${port}`;
  // What the server prints is no answer, and its banner holds the token.
  const server = spawn(process.execPath, program, {
    env: { ...process.env, ...client.env(port, token) },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const crashed = (): void => {
    console.error(`Error: the client's web server ended with ${server.signalCode ?? `status ${server.exitCode}`}.`);
    // Playwright ends its browser when this process exits.
    process.exit(1);
  };
  server.on('exit', crashed);

  let browser: Browser | undefined;
  let fault: string | undefined;
  try {
    browser = await chromium.launch({ executablePath: process.env.MCP_LAB_CHROMIUM, args: BROWSER_ARGS });
    await comes(() => answers(origin));
    await browse(client, browser, origin, token);
  } catch (error) {
    fault = stripVTControlCharacters(String(error)).replaceAll(token, '<secret>').replace(/\s+/g, ' ');
  }
  server.off('exit', crashed).kill();
  await browser?.close();
  if (!(await comes(async () => hasEnded(server), SERVER_END_MS))) server.kill('SIGKILL');
  if (fault === undefined) return;
  console.error(`\n${fault.slice(0, 1000)}`);
  process.exitCode = HOST_FAULT;
}
