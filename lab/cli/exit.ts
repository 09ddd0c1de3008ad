/** The exit statuses of every command. */
export const EXIT = { done: 0, gate: 1, usage: 2, failed: 3, interrupted: 130 } as const;
