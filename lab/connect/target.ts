/** A server that the lab starts. */
export interface LocalTarget {
  type: 'stdio';
  /** A program with its arguments, or one line for the system's shell. */
  command: string[] | string;
  env: Record<string, string>;
  cwd?: string | undefined;
}

/** A server that is running already. With `auto`, Streamable HTTP is tried first and then HTTP+SSE. */
export interface RemoteTarget {
  type: 'auto' | 'http' | 'sse';
  url: string;
  headers: Record<string, string>;
}

export type Target = LocalTarget | RemoteTarget;

/** A target as a user named it. */
export interface NamedTarget {
  target: Target;
  /** Its name in a configuration file. */
  name?: string | undefined;
  /** Values that were filled in from the environment or a file, and that no report may show. */
  secrets: string[];
}
