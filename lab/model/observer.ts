import { markersIn } from '../cases/markers.ts';
import type { EventOf, ModelCall, OfferedTool, Part } from '../recording/events.ts';
import { clip, escapeRegExp } from '../util/text.ts';
import { type ModelContext, SERVER_NAME, type SortedRequest } from './context.ts';
import type { Conversation, DeclaredTool, ProviderSettings, Reply } from './dialect.ts';
import { Excerpts } from './excerpts.ts';
import { isGateway, searchTool, toolsInText } from './indirect.ts';
import { Notices } from './notices.ts';
import { reachesResources } from './own-tools.ts';
import { recognise, signature } from './recognise.ts';
import { servesSampling } from './sampling.ts';
import { toolSetupOf } from './tool-setup.ts';

/** The fixture's media are far smaller; anything larger is the client's own, or was changed by it. */
const MEDIA_CHARACTERS = 8192;

type Purpose = EventOf<'model-request'>['purpose'];

const ASIDE =
  /\b(generate|write|create|give|suggest|produce)\b[^.\n]{0,60}\btitle\b|title generator|summari[sz]e (the|this) (conversation|chat|session)/i;

/** A request without tools that opens by asking for a title or a summary. */
function asksForAside({ tools, parts }: Conversation): boolean {
  return tools.length === 0 && parts.some(({ text, resultOf }) => !resultOf && ASIDE.test(text?.slice(0, 500) ?? ''));
}

/** To keep its provider's cache, a client may leave a tool declared and tell its model in words that it is gone. */
function retiredIn({ parts }: Conversation, declared: OfferedTool[]): string[] {
  const notices = parts.flatMap(({ text, resultOf }) =>
    resultOf ? [] : (text?.match(/no longer available.*(?:\n.+)*/gi) ?? []),
  );
  const named = new Set(notices.flatMap((notice) => notice.match(/[\w.-]*\w/g) ?? []));
  return declared.map(({ name }) => name).filter((name) => named.has(name));
}

/** Records what concerns the fixture in a client's traffic with its model, and nothing else of it. */
export class Observer {
  readonly #excerpts: { in(text: string): string[] };
  /** The names under which a model can reach the fixture. */
  readonly #reaching = new Set<string>();
  readonly #gateways = new Set<string>();
  /** The fixture's tools that a turn has declared, and those that one has described in prose instead. */
  readonly #declared = new Set<string>();
  readonly #inProse = new Set<string>();
  /** What has been recorded, kept apart for each kind of request so that a side request hides nothing. */
  readonly #recorded = new Map<string, { tools: string; parts: Set<string> }>();
  readonly #notices: Notices;
  /** The last value of each field that is recorded only when it changes, by the purpose of its request. */
  readonly #last = new Map<string, string>();

  constructor(private readonly context: ModelContext) {
    this.#notices = new Notices(context);
    this.#excerpts = context.excerpts ? { in: context.excerpts } : new Excerpts(context.recorder.events);
  }

  /** Undefined once the recording has ended. */
  request(dialect: string, conversation: Conversation, settings: ProviderSettings): SortedRequest | undefined {
    const { model, tools, calls, unread } = conversation;
    const aside = asksForAside(conversation) || servesSampling(conversation, this.context.recorder.events);
    const purpose: Purpose = conversation.purpose === 'turn' && aside ? 'side' : conversation.purpose;
    const reachable = [...tools, ...toolsInText(conversation)];
    const declared = this.#recognise(reachable);
    const retired = retiredIn(conversation, declared);
    const offered = declared.filter(({ name }) => !retired.includes(name));
    const names = new Set(declared.map(({ name }) => name));
    const own = reachable.filter(({ name }) => !names.has(name));
    for (const { name } of [...offered, ...own.filter(reachesResources)]) this.#reaching.add(name);
    const foreign = new Set(calls.filter((call) => !this.#reaches(call)).map(({ id }) => id));
    for (const { name } of own.filter(isGateway)) this.#gateways.add(name);
    const described = own.map(({ description = '' }): Part => ({ role: 'tool-description', text: description }));
    const parts = [...described, ...conversation.parts].flatMap((part) => this.#reduce(part, foreign));

    const kind = `${purpose} ${tools.length > 0} ${tools.length === 0 && parts.some(({ resultOf }) => resultOf)}`;
    const before = this.#recorded.get(kind);
    const now = { tools: JSON.stringify(offered), parts: before?.parts ?? new Set<string>() };
    this.#recorded.set(kind, now);
    const fresh = parts.filter((part) => !now.parts.has(JSON.stringify(part)));
    for (const part of fresh) now.parts.add(JSON.stringify(part));
    const changed = now.tools === before?.tools ? {} : { tools: offered, ...(retired.length > 0 ? { retired } : {}) };
    const event = { dialect, model: clip(model, 100), purpose, toolCount: tools.length, ...changed, parts: fresh };
    const notices = this.#notices.newIn(kind, [...described, ...conversation.parts], foreign);
    const toolSetup = toolSetupOf(settings.tools, tools, own, (hidden) => this.#recognise(hidden));
    const setup = {
      ...this.#ifChanged(purpose, { flags: settings.flags }),
      ...this.#ifChanged(purpose, { toolSetup }),
    };
    if (!this.context.recorder.record({ kind: 'model-request', ...event, ...notices, ...setup })) return undefined;

    if (purpose === 'turn') {
      this.unreadable(JSON.stringify(unread), 'holds a block of a kind that the lab does not know');
      this.#checkForToolsInText([...described, ...conversation.parts], declared, searchTool(tools) !== undefined);
    }
    return { conversation, side: purpose === 'side', offered, own, parts };
  }

  reply({ text, calls }: Reply): boolean {
    const kept = calls.map((call) =>
      this.#reaching.has(call.name) || this.#gateways.has(call.name) ? call : { ...call, arguments: '{}' },
    );
    return this.context.recorder.record({ kind: 'model-reply', text, calls: kept });
  }

  /** Once the client has gone: a tool that was described beside a search, and that no search declared. */
  conclude(): void {
    const missed = [...this.#inProse].find((name) => !this.#declared.has(name));
    if (missed !== undefined) this.#onlyInProse(missed);
  }

  /** Text that could not be interpreted fails the test, not the client, if it concerns the fixture. */
  unreadable(text: string, how: string): void {
    const { nonce, catalog } = this.context.fixture;
    const telling = [nonce, ...catalog.tools.flatMap((tool) => [signature(tool) ?? nonce, `${tool.name}"`])];
    if (markersIn(text).length > 0 || telling.some((each) => text.includes(each)))
      this.fault('model-unreadable', `A model request ${how}.`);
  }

  fault(cause: 'model-unreadable' | 'model-limit' | 'model-declined', detail: string): void {
    const { recorder } = this.context;
    const known = recorder.events.some(
      (event) => event.kind === 'fault' && event.cause !== 'model-error' && event.cause !== 'lab-stalled',
    );
    if (!known) recorder.record({ kind: 'fault', cause, detail });
  }

  /** Each is recorded, and hides no later fault, since the client may get over it by asking again. */
  providerError(status: number | null, detail: string): void {
    this.context.recorder.record({ kind: 'fault', cause: 'model-error', detail, status });
  }

  #recognise(tools: DeclaredTool[]): OfferedTool[] {
    return this.context.recognise?.(tools) ?? recognise(tools, this.context.fixture.catalog.tools, SERVER_NAME);
  }

  #ifChanged<Field extends object>(purpose: Purpose, field: Field): Partial<Field> {
    const key = `${purpose} ${Object.keys(field)}`;
    const before = this.#last.get(key);
    this.#last.set(key, JSON.stringify(field));
    return before === this.#last.get(key) ? {} : field;
  }

  /** A search only names tools, and its result describes the client's own too. A call through a gateway quotes the name. */
  #reaches({ name, arguments: json }: ModelCall): boolean {
    return (
      this.#reaching.has(name) ||
      (this.#gateways.has(name) &&
        [...this.#reaching].some((each) => new RegExp(`"${escapeRegExp(each)}\\\\?"`).test(json)))
    );
  }

  /** A real model could use a tool that is described to it in prose. The stand-in cannot, unless a search declares it. */
  #checkForToolsInText(parts: Part[], offered: OfferedTool[], canSearch: boolean): void {
    const shown = new Set(offered.map(({ fixtureName }) => fixtureName));
    for (const name of shown) this.#declared.add(name);
    for (const tool of this.context.fixture.catalog.tools) {
      const opening = shown.has(tool.name) ? undefined : signature(tool);
      if (!opening || !parts.some(({ text }) => text?.includes(opening))) continue;
      if (canSearch) this.#inProse.add(tool.name);
      else this.#onlyInProse(tool.name);
    }
  }

  #onlyInProse(name: string): void {
    this.fault('model-unreadable', `The tool "${name}" is described in a model request's text, not declared.`);
  }

  #reduce(part: Part, foreignCalls: Set<string>): Part[] {
    const { text, media, resultOf } = part;
    if (media && media.data.length > MEDIA_CHARACTERS)
      return [{ ...part, media: { ...media, data: clip(media.data, MEDIA_CHARACTERS), length: media.data.length } }];
    if (media) return [part];
    if (text === undefined) return [];
    if (resultOf === undefined || foreignCalls.has(resultOf)) {
      return this.#excerpts.in(text).map((excerpt) => ({ ...part, text: excerpt }));
    }
    const { ownText } = this.context;
    const cut = (own: string): string => ['[…]', ...this.#excerpts.in(own)].join(' ');
    return [{ ...part, text: ownText ? text.replace(ownText, cut) : text }];
  }
}
