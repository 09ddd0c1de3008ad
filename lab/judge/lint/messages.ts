// Rules on what a message holds.
import {
  ClientNotificationSchema,
  ClientRequestSchema,
  CreateMessageResultWithToolsSchema,
  ElicitResultSchema,
  ListRootsResultSchema,
} from '@modelcontextprotocol/core';
import { z } from 'zod';
import { dig, isObject } from '../../../fixture-server/protocol/json.ts';
import { decode } from '../../../fixture-server/protocol/jsonrpc.ts';
import { HANDSHAKE_REVISIONS, META } from '../../../fixture-server/protocol/revisions.ts';
import { handshakeOf } from '../protocol.ts';
import { breaches, delivered, governing, isStateless, type Rule } from './rule.ts';

const SCHEMAS = new Map<string, z.ZodType>(
  [...ClientRequestSchema.options, ...ClientNotificationSchema.options].map((schema) => [
    schema.shape.method.value,
    schema,
  ]),
);

const RESULT_SCHEMAS = new Map<string, z.ZodType>([
  ['roots/list', ListRootsResultSchema],
  ['elicitation/create', ElicitResultSchema],
  ['sampling/createMessage', CreateMessageResultWithToolsSchema],
]);

const REMOVED = [
  'ping',
  'logging/setLevel',
  'resources/subscribe',
  'resources/unsubscribe',
  'notifications/initialized',
  'notifications/roots/list_changed',
];

/** How an answer to a server's request departs from the official SDK's schema for it. */
export function answerError(method: string, result: unknown): string | undefined {
  return schemaError(RESULT_SCHEMAS.get(method), result);
}

function schemaError(schema: z.ZodType | undefined, value: unknown): string | undefined {
  const [issue] = schema?.safeParse(value).error?.issues ?? [];
  return issue && `${z.core.toDotPath(issue.path)}: ${issue.message}`;
}

export const MESSAGE_RULES = {
  'json-rpc': {
    summary: 'Everything that the client sends is a JSON-RPC message in UTF-8.',
    find: (view) =>
      breaches(view.of('message'), ({ from, text, base64 }) => {
        if (from !== 'client') return undefined;
        if (base64 !== undefined) return 'The bytes are not UTF-8.';
        const invalid = decode(text).messages.find((message) => message.type === 'invalid');
        return invalid && `Not a message: ${invalid.error.message}.`;
      }),
  },
  schema: {
    summary: "Requests, notifications and answers fit the official SDK's schemas.",
    find: (view) => [
      ...breaches(delivered(view), ({ method, params }) => {
        const error = schemaError(SCHEMAS.get(method), { method, params });
        return error && `${method}: ${error}`;
      }),
      ...view.fromServer.flatMap(({ method, response }) =>
        breaches(response?.result ? [response] : [], ({ result }) => {
          const error = answerError(method, result);
          return error && `The answer to ${method}: ${error}`;
        }),
      ),
    ],
  },
  batch: {
    summary: 'Batches are sent only in 2025-03-26, and never hold `initialize`.',
    find: (view) =>
      breaches(
        delivered(view),
        (sent) =>
          sent.text.trimStart().startsWith('[') &&
          governing(view, sent) !== '2025-03-26' &&
          `${sent.method} came in a batch.`,
      ),
  },
  'removed-method': {
    summary: 'Methods that 2026-07-28 removed are not used in it.',
    find: (view) =>
      breaches(
        delivered(view),
        (sent) => REMOVED.includes(sent.method) && isStateless(view, sent) && `${sent.method} is not in 2026-07-28.`,
      ),
  },
  'request-meta': {
    summary: "In 2026-07-28, every request's `_meta` has the version and the client's capabilities.",
    find: (view) =>
      breaches(view.requests(), (sent) => {
        if (!isStateless(view, sent)) return undefined;
        if (typeof dig(sent.params, '_meta', META.version) !== 'string') return `${sent.method} names no version.`;
        return !isObject(dig(sent.params, '_meta', META.capabilities)) && `${sent.method} names no capabilities.`;
      }),
  },
  'client-info': {
    summary: 'In 2026-07-28, every request should name the client.',
    find: (view) =>
      breaches(
        view.requests(),
        (sent) =>
          isStateless(view, sent) && !dig(sent.params, '_meta', META.clientInfo) && `${sent.method} has no clientInfo.`,
      ),
  },
  'server-capabilities': {
    summary: 'Before 2026-07-28, nothing is asked of a server that it has said it does not have.',
    revisions: HANDSHAKE_REVISIONS,
    find: (view) =>
      breaches(view.requests(), (sent) => {
        const [, group] = /^(tools|prompts|resources|logging|completion)\//.exec(sent.method) ?? [];
        const opening =
          handshakeOf(view, sent) ?? view.requests('server/discover').find(({ response }) => response?.result);
        const told =
          opening?.response && opening.response.seq < sent.seq ? opening.response.result?.capabilities : undefined;
        // Completion had no capability in the first revision.
        if (group === 'completion' && governing(view, sent) === '2024-11-05') return undefined;
        const capability = group === 'completion' ? 'completions' : group;
        return (
          capability && isObject(told) && !told[capability] && `${sent.method} went to a server without ${capability}.`
        );
      }),
  },
} satisfies Record<string, Rule>;
