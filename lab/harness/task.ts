import type { Driver } from '../../clients/_shared/driver.ts';
import { mapStrings } from '../../fixture-server/protocol/json.ts';
import { placeholdersIn } from '../cases/placeholders.ts';
import type { Ask, Test } from '../cases/schema.ts';
import { askInWords } from '../cases/words.ts';
import { render, renderText } from '../drivers/template.ts';
import { SERVER_NAME } from '../model/context.ts';
import { clip } from '../util/text.ts';

/** Linux refuses an argument or a variable past 128 KiB. Only a model can carry a longer value, and it has it whole. */
const VALUE_CHARACTERS = 20_000;

/** What the user wants of a client. It holds nothing of a server's, so no marker reaches the client through it. */
export interface Task {
  /** What the user types, for a client with a model. */
  prompt: string | string[];
  /** The same as data, for a host. */
  asks: Ask[];
  callTimeoutMs?: number | undefined;
  /** Whether the client is started a second time, in the same home. */
  twice?: boolean | undefined;
}

function asksOf({ ask, needs }: Test): Ask[] {
  return needs ? mapStrings(ask, (text) => clip(text, VALUE_CHARACTERS)) : ask;
}

/** What a user would type: the client's own command for a prompt where it has one, and else plain words. */
export function promptFor(driver: Driver | undefined, test: Test): string | string[] {
  const ask = test.ask.find((each) => 'prompt' in each);
  const template = driver?.promptCommand;
  if (!ask || !template) return askInWords(asksOf(test), SERVER_NAME);
  const declared = test.server.prompts?.find(({ name }) => name === ask.prompt)?.arguments ?? [{ name: 'nonce' }];
  const given = declared.flatMap(({ name }) => ask.with?.[name] ?? []);
  const values = { server: SERVER_NAME, name: ask.prompt, arguments: given };
  if (Array.isArray(template)) return render(template, values) as string[];
  return renderText(template, {
    ...values,
    arguments: given.map((value) => (/\s/.test(value) ? JSON.stringify(value) : value)),
  }).trim();
}

export function taskOf(driver: Driver | undefined, test: Test): Task {
  const { callTimeoutMs, twice } = test.client ?? {};
  return { prompt: promptFor(driver, test), asks: asksOf(test), callTimeoutMs, twice };
}

/** The driver's model, or the one that it names for a medium that the case sends. */
export function modelFor(driver: Driver | undefined, { server }: Test): string {
  const { name = '', media } = driver?.model ?? {};
  const sent = placeholdersIn(server).map((placeholder) => placeholder.name);
  if (sent.includes('wav') && media?.audio) return media.audio;
  if (sent.includes('png') && media?.image) return media.image;
  return name;
}
