export const TASKS = {
  browser: ['navigate', 'screenshot', 'snapshot', 'click', 'fill'],
  database: ['connect', 'create_table', 'insert', 'read', 'drop_table'],
  filesystem: ['write', 'read', 'list', 'search', 'move'],
} as const;

export type SuiteName = keyof typeof TASKS;

export const SUITE_NAMES = Object.keys(TASKS) as [SuiteName, ...SuiteName[]];
