/** Those that the lab ran itself. Submitted ones count only where there is none. */
export function preferOwn<T extends { submitted?: unknown }>(all: T[]): T[] {
  const own = all.filter(({ submitted }) => !submitted);
  return own.length > 0 ? own : all;
}
