// What the fixture lists, and how that changes.
import { z } from 'zod';
import type { Call, Notify } from '../context/call.ts';
import { LIST_KINDS, withToolDefaults } from '../context/entries.ts';
import { GRACE_MS } from '../context/waiting.ts';
import { asArray, asObject, type JsonObject } from '../protocol/json.ts';
import { ERROR, RpcError } from '../protocol/jsonrpc.ts';
import { behaviour, ON, onToolCall } from './behaviour.ts';

/**
 * The ways to tell this call's client of a change. It may open its stream a moment after connecting, so this waits for
 * that. `filter` picks among stateless subscriptions; `wanted` says whether a session asked.
 */
async function audience(call: Call, filter: (asked: JsonObject) => boolean, wanted: () => boolean): Promise<Notify[]> {
  const { fixture, session, stateless } = call;
  const push: Notify = (method, params) => session.push({ jsonrpc: '2.0', method, params });
  const now = (): Notify[] => {
    if (stateless) return fixture.subscriptions.listeners(filter);
    return wanted() ? [push] : [];
  };
  await fixture.progress.until(() => now().length > 0 && session.reachable, GRACE_MS);
  return now();
}

export const LISTS = {
  pages: behaviour({
    revision: 1,
    summary:
      'Serves one list an entry a page. The cursor of page N is `page-N`; with `emptyCursor`, that of page 2 is `""`.',
    options: z.strictObject({ of: z.enum(LIST_KINDS), emptyCursor: z.boolean().optional() }),
    start: ({ of, emptyCursor }) => ({
      async answer(call, next) {
        const result = await next(call);
        if (call.method !== `${of}/list`) return result;
        const entries = asArray(result[of]);
        const cursors = entries.map((_entry, page) => {
          if (page === 0) return undefined;
          return page === 1 && emptyCursor ? '' : `page-${page + 1}`;
        });
        const page = cursors.indexOf((call.params.cursor ?? undefined) as string | undefined);
        if (page === -1) throw new RpcError(ERROR.invalidParams, 'Unknown cursor');
        return { [of]: [entries[page]], nextCursor: cursors[page + 1] };
      },
    }),
  }),

  'pad-tools': behaviour({
    revision: 1,
    summary: "Adds plain tools before the case's last one, until there are `to` in all.",
    options: z.strictObject({ to: z.int().min(1).max(10_000) }),
    start({ to }, { catalog: { tools } }) {
      for (let index = tools.length; index < to; index++)
        tools.splice(-1, 0, withToolDefaults({ name: `pad_${index}` }, index));
      return {};
    },
  }),

  'change-list': behaviour({
    revision: 1,
    summary: 'A call of the tool `on` adds or removes the named entry `of` a list, and notifies the client.',
    options: z.strictObject({
      on: z.string(),
      of: z.enum(LIST_KINDS),
      add: z.string().optional(),
      remove: z.string().optional(),
    }),
    start({ on, of, add, remove }, fixture) {
      fixture.declare(of, { listChanged: true });
      let changed = false;
      return onToolCall(on, async (call, next) => {
        if (changed) return next(call);
        changed = true;
        const listeners = await audience(
          call,
          (asked) => asked[`${of}ListChanged`] === true,
          () => true,
        );
        for (const entry of fixture.catalog[of])
          if ([add, remove].includes(entry.name)) entry.unlisted = entry.name === remove;
        fixture.hasChanged = true;
        for (const notify of listeners) notify(`notifications/${of}/list_changed`, {});
        return next(call);
      });
    },
  }),

  'update-resource': behaviour({
    revision: 1,
    summary: 'Takes subscriptions. A call of the tool `on` tells subscribers that the resource `uri` has changed.',
    options: z.strictObject({ on: z.string(), uri: z.string() }),
    start({ on, uri }, fixture) {
      fixture.declare('resources', { subscribe: true });
      for (const [method, change] of [
        ['subscribe', 'add'],
        ['unsubscribe', 'delete'],
      ] as const) {
        fixture.methods.set(`resources/${method}`, {
          only: 'handshake',
          handle({ session, params }) {
            session.subscribed[change](String(params.uri));
            return {};
          },
        });
      }
      return onToolCall(on, async (call, next) => {
        const subscribed = (asked: JsonObject): boolean => asArray(asked.resourceSubscriptions).includes(uri);
        for (const notify of await audience(call, subscribed, () => call.session.subscribed.has(uri))) {
          fixture.hasChanged = true;
          notify('notifications/resources/updated', { uri });
        }
        return next(call);
      });
    },
  }),

  completions: behaviour({
    revision: 1,
    summary: 'Answers `completion/complete` with these values.',
    options: z.array(z.string()),
    start(values, fixture) {
      fixture.declare('completions');
      fixture.methods.set('completion/complete', { handle: () => ({ completion: { values } }) });
      return {};
    },
  }),

  'remote-ref': behaviour({
    revision: 1,
    summary:
      "Gives the last tool a property whose schema is a `$ref` to `/remote-schema.json` at the fixture's own origin.",
    options: ON,
    start: (_on, fixture) => ({
      answer(call, next) {
        const tool = fixture.catalog.tools.at(-1);
        const remote = { $ref: `${fixture.origin}/remote-schema.json` };
        if (tool)
          tool.inputSchema = { ...tool.inputSchema, properties: { ...asObject(tool.inputSchema?.properties), remote } };
        return next(call);
      },
    }),
  }),
};
