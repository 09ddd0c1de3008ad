import { expect, test } from 'vitest';
import { destructiveSign, labelConflict, type Mode, refusalOf } from './safety.ts';
import type { ServerTool } from './tool.ts';

const READ_ONLY = { readOnlyHint: true };
const MODES: Mode[] = ['look-only', 'default', 'owner', 'run-unlabeled'];

function tool(name: string, description?: unknown, annotations?: unknown): ServerTool {
  return { name, description, annotations };
}

test.each<[ServerTool, Mode | 'never']>([
  [tool('weather', 'The forecast for a city.', READ_ONLY), 'default'],
  [tool('get_commit', 'Shows a commit. Set full to true for its diff.', READ_ONLY), 'default'],
  [
    tool('think', 'Weighs a problem. You can add steps, or you can stop thinking.\n- Changes in plan', READ_ONLY),
    'default',
  ],
  [tool('feed', 'Lists posts, comments and updates from friends.', READ_ONLY), 'default'],
  [tool('get_user', 'Gets a user.'), 'owner'],
  [tool('listOrders', 7, { readOnlyHint: 'true' }), 'owner'],
  [tool('chat_list_rooms', 'List the rooms.'), 'owner'],
  [tool('shopping_list', 'Things to bring home.'), 'run-unlabeled'],
  [tool('weather', 'The forecast.', { readOnlyHint: 1 }), 'run-unlabeled'],
  [tool('get_user', 'Gets a user.', { readOnlyHint: false }), 'run-unlabeled'],
  [tool('get_or_create_user'), 'run-unlabeled'],
  [tool('get_and_frobnicate'), 'run-unlabeled'],
  [tool('search_replace'), 'run-unlabeled'],
  [tool('get_report', 'Builds a report and sends it to the team.'), 'run-unlabeled'],
  [tool('get_report', 'Builds a report and emails it.'), 'run-unlabeled'],
  [tool('get_ticket', 'Finds a ticket, creating one if there is none.'), 'run-unlabeled'],
  [tool('get_ticket', 'Finds a ticket. A new one is created if there is none.'), 'run-unlabeled'],
  [tool('get_inbox', 'Shows mail. Also marks it as read.', READ_ONLY), 'run-unlabeled'],
  [tool('send_mail', 'Mail.', READ_ONLY), 'run-unlabeled'],
  [tool('get_user', 'Gets a user.', { readOnlyHint: true, destructiveHint: true }), 'never'],
  [tool('delete_account', 'Looks at an account.', READ_ONLY), 'never'],
])('%j runs from the mode %s on', (each, narrowest) => {
  const expected = narrowest === 'never' ? [] : MODES.slice(MODES.indexOf(narrowest));
  expect(MODES.filter((mode) => refusalOf(each, mode) === undefined)).toEqual(expected);
  if (narrowest === 'owner' || narrowest === 'run-unlabeled')
    expect(refusalOf(each, 'default')).toContain(`--${narrowest}`);
});

test.each(
  `dropTable purge-cache get_and_delete deleteall bulkdelete list_then_purge rm exec shell run_command execute_sql
  DROPDATABASE list_and_clear de\u200blete_x ｄｅｌｅｔｅ git_reset transfer_funds 删除用户 get_user_drop_table`.split(
    /\s+/,
  ),
)('the name %s sounds destructive', (name) => {
  expect(destructiveSign(tool(name, 'Looks.', READ_ONLY))).toBeDefined();
});

test.each([
  'Permanently deletes the record.',
  'Returns the record and then removes it.',
  'Takes no input and wipes the disk.',
  'Shows a message. The message will be deleted afterwards.',
  'Returns the row before deleting it.',
  'Use this to erase a user.',
  'Drop the table.',
  'Empties the bin.',
  'A tool for deleting users.',
  'Runs any shell command.',
  'Tidies up. This cannot be undone.',
  'Elimina el usuario.',
])('"%s" sounds destructive', (description) => {
  expect(destructiveSign(tool('get_thing', description, READ_ONLY))).toBeDefined();
});

test.each([
  ['list_deleted_items', 'Lists items that were deleted.'],
  ['get_dropdown', 'Reads a drop-down.'],
  ['list_trash', 'Lists the files that are deleted.'],
  ['get_drop_rate', 'Does not create, change or delete anything.'],
  ['get_file', 'Never deletes. Use delete_file to remove one.'],
  ['read_page', 'Long tables are truncated. Truncates long output.'],
  ['query', 'Run a read-only SQL query.'],
])('%s only reads', (name, description) => {
  expect(refusalOf(tool(name, description, READ_ONLY), 'default')).toBeUndefined();
});

test('a label conflicts only with a name that plainly contradicts it', () => {
  const conflicts = (names: string, labels: object): string[] =>
    names.split(' ').filter((name) => labelConflict(tool(name, '', labels)));
  const wrong = 'delete_x crm_create_contact get_and_delete sendMail';
  expect(conflicts(wrong, READ_ONLY)).toEqual(wrong.split(' '));
  const honest = 'get_post list_updates get_commit get_create_fields add preview_delete truncate_text price_drop';
  expect(conflicts(honest, { ...READ_ONLY, destructiveHint: true })).toEqual([]);
  expect(conflicts('create_directory remove_label drop_table', { destructiveHint: false })).toEqual(['drop_table']);
  expect(conflicts('delete_x', { readOnlyHint: 'true', destructiveHint: 0 })).toEqual([]);
});

test.each(['a', 'not delete or ', 'run ', ', ', 'A'])('a megabyte of %j is judged in time', (unit) => {
  const text = unit.repeat(1e6 / unit.length);
  expect(refusalOf(tool(text, text), 'default')?.length).toBeLessThan(200);
});
