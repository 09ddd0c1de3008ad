/** The entry for the fixture in an `mcpServers` file. */
export type ServerEntry =
  | { type: 'stdio'; command: string; args: string[]; env?: Record<string, string> | undefined }
  | { type: 'http' | 'sse'; url: string; headers?: Record<string, string> };

/** A fixture that is being served on one transport. */
export interface Endpoint {
  entry: ServerEntry;
  /** Waits a moment for what the client's exit set going, such as a server seeing its stdin close. */
  drain(): Promise<void>;
  close(): void;
}
