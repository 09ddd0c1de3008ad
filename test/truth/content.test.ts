// Clients that a looser case would accuse of a rule that they do not have, or credit with what they do not do.
import { afterAll, describe, expect, test } from 'vitest';
import { loadCases } from '../../lab/catalogue/load.ts';
import { CASES, TRAITS } from '../../lab/check/traits.ts';
import { commandClient } from '../../lab/harness/client-under-test.ts';
import { judge } from '../../lab/judge/judge.ts';
import { runTest } from '../../lab/runner/test.ts';
import { Workspace } from '../../lab/system/workspace.ts';
import { reference } from '../support/lab.ts';
import { ended, exchange, recording, toModel } from '../support/recording.ts';

const cases = new Map(loadCases().map((each) => [each.id, each]));
const workspace = new Workspace();
const results = workspace.sandbox().dir;
afterAll(() => workspace.close());

function attempt(id: string, switches: string, transport = 'stdio') {
  const subject = commandClient({ line: reference(...switches.split(' ')) });
  const planned = { subject, case: cases.get(id), transport, surface: 'headless', timeoutMs: 60_000 };
  return runTest(planned, { results, run: 'truth', jobs: 1, sealed: false }, workspace, new AbortController().signal);
}

describe.each([
  [
    'only a step that the spec demands is a breach',
    [
      ['results/tool-error', '--model unmark-errors', 'partial', null],
      ['results/tool-error', '--model drop-result', 'unsupported', 'should'],
      ['schema/tuple', '--model draft-7-only', 'partial', 'must'],
      ['schema/tuple', '--model strip:prefixItems', 'partial', null],
      ['requests/unknown-method', 'own-error-code', 'partial', null],
      ['requests/unknown-method', 'answer-anything', 'unsupported', 'must', 'http'],
      ['requests/request-state', 'never-retry', 'unsupported', null],
      ['requests/request-state', 'trim-state', 'unsupported', 'must', 'http'],
      ['requests/elicitation-defaults', 'skip-defaults', 'unsupported', null],
      ['requests/elicitation-form', 'guess-form', 'partial', 'should'],
    ],
  ],
  [
    'a case judges the feature in its title',
    [
      ['schema/enum', '--model strict-mode', 'supported', null],
      ['schema/optional-property', '--model strict-mode', 'partial', null],
      ['prompts/get', 'placeholder-arguments', 'supported', null],
      ['prompts/arguments', 'placeholder-arguments', 'unsupported', null],
    ],
  ],
  [
    'credit needs the feature to be shown',
    [
      ['resources/blob', '--model media-as-text', 'unsupported', null],
      ['resources/blob', '--handshake', 'supported', null],
      ['resources/pagination', 'first-page-only', 'unsupported', 'should'],
      ['prompts/optional-argument', 'fill-arguments', 'partial', null],
    ],
  ],
])('%s', (_kind, rows) => {
  test.each(rows)('%s with %s is %s, with the breach %s', async (...[id, switches, status, breach, transport]) => {
    expect(await attempt(id, switches, transport)).toMatchObject({ status, breach });
  });
});

test('the children of an optional feature require it', () => {
  const parentOf = (id: string) => cases.get(id)?.test.requires;
  for (const parent of ['prompts/get', 'resources/read']) {
    const children = [...cases.keys()].filter((id) => id !== parent && id.split('/')[0] === parent.split('/')[0]);
    expect(new Set(children.map(parentOf))).toEqual(new Set([parent]));
  }
  expect(parentOf('requests/elicitation-defaults')).toBe('requests/elicitation-form');
  expect(parentOf('requests/sampling-tools')).toBe('requests/sampling');
});

test("an extension's rule binds only a client that declares it, and keeps its own address", () => {
  const { test: hidden } = cases.get('extensions/apps-hidden-tool');
  const tools = ['echo', 'refresh'].map((name) => ({ name, fixtureName: name }));
  const verdict = (capabilities: object) => {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': capabilities,
    };
    const events = [exchange('tools/list', { _meta }, { tools }), toModel('Go.', { tools }), ended('finished')];
    return judge(hidden, recording(events, true));
  };
  expect(verdict({})).toMatchObject({ status: 'unsupported', breach: null });
  expect(verdict({ extensions: { 'io.modelcontextprotocol/ui': {} } })).toMatchObject({
    breach: 'must',
    brokenRule: { url: expect.stringContaining('/2026-01-26/') },
  });
});

test('check finds an optional input, which is where a strict client shows', () => {
  const trait = TRAITS.find((each) => each.case === CASES.optional);
  const has = (required: string[]) => trait.has({ name: 't', inputSchema: { properties: { a: {} }, required } });
  expect([has([]), has(['a'])]).toEqual([true, false]);
});
