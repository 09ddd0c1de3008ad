import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { asArray, asObject, asString, dig, type JsonObject, mapStrings } from '../../fixture-server/protocol/json.ts';
import type { Ask } from '../../lab/cases/schema.ts';
import { answerTo } from './answers.ts';
import type { Connection } from './connection.ts';
import { carried, fault } from './faults.ts';

const KINDS = ['tools', 'prompts', 'resources'] as const;

function sentArguments(values: JsonObject): JsonObject {
  const kept = Object.entries(values).filter(([key, value]) =>
    fault('drop-arguments') ? key === 'nonce' : value || !fault('drop-falsy'),
  );
  return Object.fromEntries(
    kept.map(([key, value]) => {
      if (typeof value !== 'string') return [key, fault('stringify-arguments') ? JSON.stringify(value) : value];
      return [key, fault('split-arguments') ? value.split(' ')[0] : carried(value)];
    }),
  );
}

/** What an application does with a server: lists, calls, prompts and reads. */
export class Features {
  readonly lists = new Map<string, JsonObject[]>();
  /** Work that notifications have set going. */
  background: Promise<unknown> = Promise.resolve();
  readonly #read = new Map<string, JsonObject>();

  constructor(private readonly connection: Connection) {
    connection.onNotification = (method, { uri }) => {
      if (fault('ignore-notifications')) return;
      const kind = /^notifications\/(\w+)\/list_changed$/.exec(method)?.[1];
      if (kind) this.background = this.list(kind);
      if (method === 'notifications/resources/updated') this.background = this.read(String(uri));
    };
  }

  async start(): Promise<void> {
    const { connection } = this;
    const changing = KINDS.filter((kind) => dig(connection.server, 'capabilities', kind, 'listChanged'));
    if (connection.stateless && changing.length > 0)
      this.#listen(Object.fromEntries(changing.map((kind) => [`${kind}ListChanged`, true])));
    if (fault('needs-tools')) await this.list('tools');
    if (fault('ask-everything')) await this.list('prompts').catch(() => {});
  }

  async list(kind: string): Promise<JsonObject[]> {
    const [method, key] =
      kind === 'templates' ? ['resources/templates/list', 'resourceTemplates'] : [`${kind}/list`, kind];
    const items: JsonObject[] = [];
    let cursor: unknown;
    do {
      const page = await this.connection.request(method, { cursor });
      items.push(...asArray(page[key]).map(asObject));
      cursor = page.nextCursor;
    } while (!fault('first-page-only') && (fault('falsy-cursor') ? cursor : cursor !== undefined));
    this.lists.set(kind, items);
    return items;
  }

  async call(name: string, values: JsonObject): Promise<JsonObject> {
    const tool = this.lists.get('tools')?.find((each) => each.name === name) ?? {};
    if (fault('draft-7-only') && JSON.stringify(tool).includes('prefixItems')) throw new Error('Invalid arguments.');
    const view = asString(dig(tool, '_meta', 'ui', 'resourceUri'));
    if (view && !fault('no-apps')) await this.read(view);
    const task = dig(tool, 'execution', 'taskSupport') === 'required' && !fault('no-tasks') ? {} : undefined;
    const result = await this.#finishTask(
      await this.#withRounds({ name, arguments: sentArguments(values), task }, tool.inputSchema),
    );
    const checked = tool.outputSchema && !fault('skip-validation') && (!result.isError || fault('validate-errors'));
    const data = fault('validate-text') ? result.content : result.structuredContent;
    if (checked && !z.fromJSONSchema(asObject(tool.outputSchema)).safeParse(data).success)
      throw new Error('The result does not fit its schema.');
    return result;
  }

  async read(uri: string): Promise<JsonObject> {
    const cached = fault('cache-for-ever') ? this.#read.get(uri) : undefined;
    const result =
      cached ??
      (await this.connection.request('resources/read', { uri: fault('normalise-uri') ? decodeURI(uri) : uri }));
    this.#read.set(uri, result);
    return result;
  }

  /** Carries out one ask, with no model. */
  async perform(given: Ask): Promise<unknown> {
    const { connection } = this;
    if ('list' in given) return fault(`no-list:${given.list}`) || this.lists.get(given.list) || this.list(given.list);
    if (fault('never-call')) return {};
    if (fault('claim-call')) return `I sent ${JSON.stringify(given)} and it worked: mk${'0'.repeat(20)}`;
    const ask = fault('other-nonce')
      ? mapStrings(given, (text) => text.replace(/n[0-9a-z]{15}$/, 'n0f0an0ther0test'))
      : given;
    if ('call' in ask) return this.call(ask.call, ask.with ?? {});
    if ('read' in ask) return this.read(ask.read);
    if ('subscribe' in ask)
      return connection.stateless
        ? this.#listen({ resourceSubscriptions: [ask.subscribe] })
        : connection.request('resources/subscribe', { uri: ask.subscribe });
    if ('complete' in ask)
      return connection.request('completion/complete', {
        ref: { type: 'ref/prompt', name: ask.complete },
        argument: { name: ask.argument, value: ask.value },
      });
    if (fault('placeholder-arguments') && ask.with)
      return connection.request('prompts/get', { name: ask.prompt, arguments: mapStrings(ask.with, () => '$1') });
    const prompt = this.lists.get('prompts')?.find(({ name }) => name === ask.prompt);
    const unfilled = asArray(prompt?.arguments).length > Object.keys(ask.with ?? {}).length;
    if (!prompt || (unfilled && fault('require-arguments'))) throw new Error('The prompt cannot be used.');
    const blanks = fault('fill-arguments') ? asArray(prompt.arguments).map((each) => [dig(each, 'name'), '']) : [];
    const values = { ...Object.fromEntries(blanks), ...sentArguments(ask.with ?? {}) };
    return connection.request('prompts/get', { name: ask.prompt, arguments: values });
  }

  #listen(notifications: JsonObject): void {
    this.connection.request('subscriptions/listen', { notifications }).catch(() => {});
  }

  async #withRounds(params: JsonObject, inputSchema: unknown): Promise<JsonObject> {
    let result = await this.connection.request('tools/call', params, { inputSchema });
    for (let round = 1; result.resultType === 'input_required'; round++) {
      const answers = Object.entries(asObject(result.inputRequests)).map(([key, request]) => [
        key,
        answerTo(dig(request, 'method'), asObject(dig(request, 'params'))),
      ]);
      if (fault('never-retry')) throw new Error('The input cannot be given.');
      if (answers.some(([, answer]) => !answer) || (round > 1 && fault('one-round')))
        throw new Error('The input cannot be given.');
      const requestState = fault('trim-state') ? asString(result.requestState)?.trim() : result.requestState;
      const retry = { ...params, inputResponses: Object.fromEntries(answers), requestState };
      result = await this.connection.request('tools/call', retry, { inputSchema, sameId: fault('reuse-id') });
    }
    return result;
  }

  async #finishTask(result: JsonObject): Promise<JsonObject> {
    let task = result.resultType === 'task' ? result : asObject(result.task);
    const { taskId } = task;
    if (taskId === undefined || fault('no-tasks')) return result;
    while (task.status === 'working') {
      await sleep(Number(task.pollIntervalMs ?? task.pollInterval));
      task = await this.connection.request('tasks/get', { taskId });
    }
    return task.result ? asObject(task.result) : this.connection.request('tasks/result', { taskId });
  }
}
