// The official JSON Schemas are not part of this project. The tests' set-up takes them from a package, unless
// MCP_SPEC_SCHEMAS names a folder that has REVISION.schema.json for every revision.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

import { governing } from '../../lab/judge/lint/rule.ts';
import type { View } from '../../lab/judge/view.ts';
import { cacheDir } from '../../lab/system/folders.ts';

/** The revisions are in the order in which the package has their schemas. */
export const SCHEMA_PACKAGE = {
  name: '@modelcontextprotocol/conformance',
  version: '0.2.0-alpha.12',
  revisions: ['2025-03-26', '2025-06-18', '2025-11-25', '2026-07-28'],
};

export const SCHEMA_FOLDER = process.env.MCP_SPEC_SCHEMAS || join(cacheDir(), 'spec-schemas', SCHEMA_PACKAGE.version);

/** The package lacks these, so they go unchecked. Any other schema that is missing fails its tests. */
export const UNCHECKED_REVISIONS = process.env.MCP_SPEC_SCHEMAS ? [] : ['2024-11-05'];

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
  if (UNCHECKED_REVISIONS.includes(revision)) return '';
  if (!loaded.has(revision)) {
    const schema = JSON.parse(readFileSync(join(SCHEMA_FOLDER, `${revision}.schema.json`), 'utf8'));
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
