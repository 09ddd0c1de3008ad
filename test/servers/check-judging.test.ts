import { expect, test } from 'vitest';
import type { CheckEvent } from '../../lab/check/call-filter.ts';
import { judgeCalls } from '../../lab/check/calls.ts';
import { headIn, lettersOf } from '../../lab/check/likeness.ts';
import { recogniser } from '../../lab/check/recognise.ts';
import { fatesOf } from '../../lab/check/results.ts';
import { planCalls } from '../../lab/check/survey.ts';
import { CASES, TRAITS } from '../../lab/check/traits.ts';
import { transcriptOf } from '../../lab/check/transcript.ts';
import { withTwinsSorted } from '../../lab/check/twins.ts';
import { adviceFor } from '../../lab/check/wording.ts';

const text = (said: string) => ({ content: [{ type: 'text', text: said }] });
const rows = JSON.stringify(Array(500).fill({ state: 'open' }));

test.each([
  ['a flag alone', { content: [], structuredContent: { ok: true } }, '', ['results/structured-only']],
  ['a flag that arrives', { content: [], structuredContent: { ok: true } }, '{"ok":true}', []],
  [
    'a digit by chance',
    { ...text('12 items'), structuredContent: { count: 2 } },
    '12 items',
    ['results/text-and-structured'],
  ],
  ['a number in prose', { ...text('2 items'), structuredContent: { count: 2 } }, '2 items', []],
  ['an empty text and its copy', { ...text(''), structuredContent: { content: '' } }, '', []],
  ['emoji', text('👍'), '', ['tools/call']],
  ['punctuation', text('{}'), '', ['tools/call']],
  ['rows that are alike', text(rows), rows.slice(0, 300), ['results/size']],
  ['a list that is refused', text('[1,2]'), 'Error: structuredContent is no record', ['results/structured-array']],
])('the losses of a result with %s', (_, result, told, cases) => {
  const fates = fatesOf({ result }, [{ role: 'tool', text: told }], []);
  expect(fates.flatMap(({ loss }) => loss?.case ?? [])).toEqual(cases);
});

test('an escaped form feed and a normalised character are no cut', () => {
  const source = 'The first page of the Handbook™,\f then the area in m².';
  expect(headIn(source, lettersOf(JSON.stringify(source.normalize('NFKC'))))).toBe(source.length);
});

test("a short description does not make a client's own tool the server's", () => {
  const own = { name: 'Read', description: 'Reads a file.', inputSchema: { properties: { file_path: {} } } };
  expect(recogniser([{ name: 'Read', description: 'Reads' }])([own])).toEqual([]);
});

const turn = { kind: 'model-request', purpose: 'turn', toolCount: 1, parts: [] };
const asks = (index: number) => ({ kind: 'model-reply', calls: [{ id: `call_t${index}` }] });
const message = (from: string, body: object) => ({
  kind: 'message',
  from,
  connection: 1,
  text: JSON.stringify({ id: 1, ...body }),
});
const sends = (name: string) => message('client', { method: 'tools/call', params: { name } });
const answer = message('server', { result: { content: [] } });
const crash = { kind: 'note', from: 'server', text: 'Process 1 exited with status 3.' };

test.each([
  ['a crash', [asks(0), sends('a'), crash, turn, asks(1), turn], ['a stdio/crash-recovery']],
  ['silence', [asks(0), sends('a'), turn], ['a lifecycle/call-timeout']],
  ['a client out of steps', [asks(0), sends('a'), answer, turn, asks(1)], []],
  ['twins that the lab mixed up', [asks(0), sends('b'), answer, turn, asks(1), sends('a'), answer, turn], []],
  [
    'two names for one tool',
    [asks(0), sends('a'), answer, turn, asks(1), sends('a'), answer, turn],
    ['b tools/name-collision'],
  ],
  ['a call that is held back', [asks(0), turn], ['a arguments/types']],
])('the findings after %s', (_, events, expected) => {
  const recorded = [turn, ...events].map((event, seq) => ({ ...event, seq, ms: seq })) as CheckEvent[];
  const [transcript, calls] = withTwinsSorted(
    transcriptOf(recorded),
    ['a', 'b'].map((tool) => ({ tool, inputs: {} })),
    [{ name: 'a' }, { name: 'b' }],
  );
  expect(judgeCalls(calls, transcript).findings.map((each) => `${each.tool} ${each.case}`)).toEqual(expected);
});

test.each([
  ['a.b', 'a_b', true],
  ['a.b', 'a-b', true],
  ['天气', '时间', true],
  ['a-b', 'a_b', false],
])('%s and %s may collide: %s', (a, b, expected) => {
  const tools = [{ name: a }, { name: b }] as const;
  expect(TRAITS.find((each) => each.case === CASES.collision)?.has(tools[0], { tools } as never)).toBe(expected);
});

test('--with has to fit the schema', () => {
  const tool = { name: 'get_city', inputSchema: { type: 'object', required: ['city'] } };
  expect(() => planCalls([tool], 'default', { tool: tool.name, inputs: {} })).toThrow('does not fit');
});

test('a tool that is dropped for no known cause gets no advice about results', () => {
  const report = { cases: { [CASES.call]: { advice: 'Return a text block.' } } };
  expect(adviceFor(report, { kind: 'dropped', case: CASES.call })).toMatch(/^Try a name/);
  expect(adviceFor(report, { kind: 'result', case: CASES.call })).toBe('Return a text block.');
});
