// The official JSON Schemas are not part of this project. MCP_SPEC_SCHEMAS names a folder of REVISION.schema.json.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

import { governing } from '../../lab/judge/lint/rule.ts';
import type { View } from '../../lab/judge/view.ts';

export const SPEC_SCHEMAS = process.env.MCP_SPEC_SCHEMAS;

export const RESULT_TYPES: Record<string, string> = {
  initialize: 'InitializeResult',
  'server/discover': 'DiscoverResult',
  'tools/list': 'ListToolsResult',
  'tools/call': 'CallToolResult',
  'prompts/list': 'ListPromptsResult',
  'prompts/get': 'GetPromptResult',
  'resources/list': 'ListResourcesResult',
  'resources/templates/list': 'ListResourceTemplatesResult',
  'resources/read': 'ReadResourceResult',
};

const loaded = new Map<string, { ajv: Ajv; root: string }>();

/** What is wrong with a value as one of a revision's types; empty where nothing is. */
export function specErrors(revision: string, type: string, value: unknown) {
  if (!loaded.has(revision)) {
    const schema = JSON.parse(readFileSync(join(SPEC_SCHEMAS ?? '', `${revision}.schema.json`), 'utf8'));
    const ajv = addFormats(new (schema.$defs ? Ajv2020 : Ajv)({ strict: false })).addSchema(schema, 'spec');
    loaded.set(revision, { ajv, root: schema.$defs ? '$defs' : 'definitions' });
  }
  const { ajv, root } = loaded.get(revision) as { ajv: Ajv; root: string };
  return ajv.validate(`spec#/${root}/${type}`, value) ? '' : `${type}: ${ajv.errorsText()}`;
}

/** Where the results, requests and notifications that the fixture sent in a recording break their revision's schema. */
export function specBreaches(view: View) {
  const served = view.requests().filter(({ method, response }) => response?.result && method !== 'initialize');
  const results = served.map((sent) => {
    const { result } = sent.response;
    const type =
      result.resultType === 'input_required'
        ? 'InputRequiredResult'
        : result.task
          ? 'CreateTaskResult'
          : RESULT_TYPES[sent.method];
    return type && result.resultType !== 'task' ? specErrors(governing(view, sent), type, result) : '';
  });
  const own = view.fromServer
    .filter(({ method }) => !method.includes('lab/'))
    .map(({ id, text }) =>
      specErrors(governing(view, served.at(-1)), id ? 'ServerRequest' : 'ServerNotification', JSON.parse(text)),
    );
  return [...results, ...own].filter(Boolean);
}
