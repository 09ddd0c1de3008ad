import type { Locator, Page } from 'playwright-core';
import type { HostAsk, ListKind } from '../_shared/ask.ts';
import { comes, host, type PageSession, shown } from '../_shared/web-host.ts';
import { answerDialog, fillArguments, fillFields } from './host.forms.ts';

/** How long the page has to show something that a client may rightly never show. */
const PATIENCE_MS = 15_000;
const TABS = { tools: 'Tools', prompts: 'Prompts', resources: 'Resources', templates: 'Resources' };
const ITEM = 'button[data-variant="listItem"]';

class Inspector implements PageSession {
  readonly #page: Page;
  readonly #header: Locator;
  readonly #listed = new Set<ListKind>();

  constructor(page: Page) {
    this.#page = page;
    this.#header = page.getByTestId('connection-status');
  }

  async connect(): Promise<string | undefined> {
    await this.#page.getByRole('switch', { name: 'Connect or disconnect "lab"' }).press('Space');
    // The notice that shows this message goes away by itself.
    const refusal = (): Promise<string | null> => this.#header.getAttribute('data-error-message');
    await comes(async () => (await this.connected()) || (await refusal()) !== null);
    if (!(await this.connected())) return `Failed to connect: ${await refusal()}`;
    await this.#tab('Servers').waitFor();
    // It opens by itself, and shows the traffic.
    await this.#button('Close monitoring sidebar').press('Enter');
    return undefined;
  }

  async connected(): Promise<boolean> {
    return (await this.#header.getAttribute('data-status')) === 'connected';
  }

  async disconnect(): Promise<void> {
    const done = this.#page.waitForResponse('**/api/mcp/disconnect');
    await Promise.all([done, this.#button('Disconnect from server').press('Enter')]);
  }

  perform({ list, call, prompt, read, subscribe, complete, ...ask }: HostAsk): Promise<string | undefined> {
    if (call !== undefined) return this.#call(call, ask.with ?? {});
    if (prompt !== undefined) return this.#prompt(prompt, ask.with ?? {});
    if (read !== undefined) return this.#read(read);
    if (subscribe !== undefined) return this.#subscribe(subscribe);
    if (complete !== undefined) return this.#complete(complete, ask.argument ?? '', ask.value ?? '');
    return this.#list(list ?? 'tools');
  }

  async follow(uri: string): Promise<string | undefined> {
    const screen = await this.#open('resources');
    if (!screen || (await this.#button('Subscriptions (0)').isVisible())) return undefined;
    const subscriptions = screen.getByRole('region', { name: /^Subscriptions/ });
    await subscriptions.waitFor();
    const time = subscriptions.getByText(/\d:\d\d:\d\d/);
    return (await comes(() => time.isVisible(), PATIENCE_MS)) ? this.#read(uri) : undefined;
  }

  #button(name: string, within: Locator | Page = this.#page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  #tab(name: string): Locator {
    return this.#header.locator('label').getByText(name, { exact: true });
  }

  /** A tab is there only for what the server has. */
  async #open(kind: ListKind): Promise<Locator | undefined> {
    const tab = this.#tab(TABS[kind]);
    if (!(await comes(() => tab.isVisible(), PATIENCE_MS))) return void console.error(`There is no tab for ${kind}.`);
    const screen = this.#page.getByTestId(`${TABS[kind].toLowerCase()}-screen`);
    // The screen of the last tab stays for a moment, so only the tab says which is open.
    if (!(await this.#header.locator(`input[value="${TABS[kind]}"]`).isChecked())) await tab.click();
    await screen.waitFor();
    return screen;
  }

  async #count(screen: Locator, kind: ListKind): Promise<number> {
    const count = await screen.getAttribute(`data-${kind.slice(0, -1)}-count`);
    if (count === null) throw new Error(`The number of ${kind} was not found.`);
    return Number(count);
  }

  /** Presses Refresh if the page says that the list has changed, and waits for the new list. */
  async #refresh(screen: Locator, kind: ListKind): Promise<boolean> {
    const notice = screen.getByText('List updated', { exact: true });
    if (!(await notice.isVisible())) return false;
    const before = await this.#count(screen, kind);
    await this.#button('Refresh', notice.locator('..')).click();
    await comes(async () => (await this.#count(screen, kind)) !== before, PATIENCE_MS);
    return true;
  }

  /** The page fetches every list as it connects. */
  async #list(kind: ListKind): Promise<undefined> {
    const screen = await this.#open(kind);
    if (!screen) return;
    if (this.#listed.has(kind)) await comes(() => this.#refresh(screen, kind), PATIENCE_MS);
    else await comes(async () => (await this.#count(screen, kind)) > 0, PATIENCE_MS);
    this.#listed.add(kind);
  }

  /** Closes the last result and selects a tool or a prompt, if the page lists it. */
  async #select(kind: ListKind, name: string): Promise<Locator | undefined> {
    const screen = await this.#open(kind);
    if (!screen) return undefined;
    const item = screen.locator(ITEM).filter({ has: this.#page.getByText(name, { exact: true }) });
    const isListed = async (): Promise<boolean> => {
      await this.#refresh(screen, kind);
      return item.isVisible();
    };
    if (!(await comes(isListed, PATIENCE_MS))) {
      if ((await screen.locator(ITEM).count()) !== (await this.#count(screen, kind)))
        throw new Error(`The list of ${kind} was not found.`);
      return void console.error(`Left out, as the page does not list it: ${name}`);
    }
    const close = screen.getByRole('button', { name: /^Close (results|error|messages)$/ });
    if (await close.isVisible()) await close.click();
    await item.click();
    return screen;
  }

  /** Waits for a request to end, and reads the panel beside the list. */
  async #result(screen: Locator, attribute: string): Promise<string | undefined> {
    const state = (): Promise<string | null> =>
      screen.evaluateAll(([element], name) => element?.getAttribute(name) ?? null, attribute);
    const started = async (): Promise<boolean> =>
      !(await this.connected()) || /^(pending|ok|error)$/.test(`${await state()}`);
    if (!(await comes(started, PATIENCE_MS))) throw new Error('The page did not start the request.');
    await comes(async () => !(await answerDialog(this.#page)) && (await state()) !== 'pending');
    if (!(await this.connected())) return undefined;
    const close = this.#page.getByRole('button', { name: /^Close (results|error|messages|preview)$/ });
    return shown(screen.locator('> *').filter({ has: close }));
  }

  async #call(name: string, values: Record<string, unknown>): Promise<string | undefined> {
    const screen = await this.#select('tools', name);
    if (!screen) return undefined;
    if (await this.#tab('Apps').isVisible()) return this.#openApp(name, values);
    await fillArguments(screen, values);
    await this.#button('Execute Tool').click();
    return this.#result(screen, 'data-call-status');
  }

  /** A tool with a view is called from a tab of its own. */
  async #openApp(name: string, values: Record<string, unknown>): Promise<string | undefined> {
    await this.#tab('Apps').click();
    await this.#page.getByTestId('tools-screen').waitFor({ state: 'hidden' });
    await this.#page.locator(ITEM).getByText(name, { exact: true }).click();
    const panel = this.#page.getByTestId('apps-form');
    await fillArguments(panel, values);
    await panel.getByTestId('open-app').click();
    const view = panel.frameLocator('iframe').frameLocator('iframe').locator('body', { hasText: /\S/ });
    const error = panel.getByTestId('apps-error');
    if (!(await comes(async () => (await error.isVisible()) || view.isVisible(), 2 * PATIENCE_MS)))
      throw new Error('The page showed neither the app nor an error.');
    return shown((await error.isVisible()) ? error : view);
  }

  async #prompt(name: string, values: Record<string, unknown>): Promise<string | undefined> {
    const screen = await this.#select('prompts', name);
    if (!screen) return undefined;
    // One with no arguments is fetched as it is selected.
    if (Object.keys(values).length > 0) {
      await fillFields(screen, values);
      await this.#button('Get Prompt').press('Enter');
    }
    return this.#result(screen, 'data-get-status');
  }

  async #complete(name: string, argument: string, value: string): Promise<string | undefined> {
    const screen = await this.#select('prompts', name);
    if (!screen) return undefined;
    await fillFields(screen, { [argument]: value });
    // The page asks when the field gets the focus, and again after a pause in the typing.
    const isAsked = (body: string): boolean => body.includes('completion/complete') && body.includes(value);
    const asked = this.#page.waitForResponse((response) => isAsked(response.request().postData() ?? ''));
    await asked.catch(() => {});
    const choices = this.#page.getByRole('listbox');
    return (await comes(() => choices.isVisible(), PATIENCE_MS)) ? shown(choices) : undefined;
  }

  /** The list shows names, but its search also looks at URIs. Selecting a resource reads it. */
  async #read(uri: string): Promise<string | undefined> {
    const screen = await this.#open('resources');
    if (!screen) return undefined;
    const close = this.#button('Close preview');
    if (await close.isVisible()) await close.click();
    if (this.#listed.has('templates')) await this.#expand(screen, uri);
    else {
      await screen.getByPlaceholder('Search').fill(uri);
      if (!(await comes(() => this.#button('URIs (1)').isVisible(), PATIENCE_MS))) {
        await this.#button('URIs (0)').waitFor();
        return void console.error(`Left out, as the page does not list it: ${uri}`);
      }
      await screen.getByRole('region', { name: /^URIs/ }).locator(ITEM).click();
    }
    return this.#result(screen, 'data-read-status');
  }

  /** Fills in a template that ends in its one variable. */
  async #expand(screen: Locator, uri: string): Promise<void> {
    await screen
      .getByRole('region', { name: /^Templates/ })
      .locator(ITEM)
      .click();
    const template = await screen
      .getByText(/^\w+:\S+\{\w+\}$/)
      .last()
      .innerText();
    const [start = '', name = ''] = template.split(/[{}]/);
    if (!uri.startsWith(start)) throw new Error(`The template ${template} does not fit ${uri}.`);
    await fillFields(screen, { [name]: uri.slice(start.length) });
    await this.#button('Read Resource').press('Enter');
  }

  /** The button is in the preview, so the resource is read first. */
  async #subscribe(uri: string): Promise<undefined> {
    if ((await this.#read(uri)) === undefined) return;
    await this.#button('Subscribe').click();
    await comes(() => this.#button('Unsubscribe', this.#page.getByTestId('resource-preview')).isVisible(), PATIENCE_MS);
  }
}

await host({
  env: (port, token) => ({ CLIENT_PORT: String(port), MCP_INSPECTOR_API_TOKEN: token }),
  path: (token) => `/?MCP_INSPECTOR_API_TOKEN=${token}`,
  visit: (page) => new Inspector(page),
});
