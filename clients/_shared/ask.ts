export type ListKind = 'tools' | 'prompts' | 'resources' | 'templates';

/** One step of a case's `ask` list, as a host reads it from MCP_LAB_ASK. */
export interface HostAsk<Value = unknown> {
  list?: ListKind;
  call?: string;
  prompt?: string;
  read?: string;
  subscribe?: string;
  complete?: string;
  argument?: string;
  value?: string;
  with?: Record<string, Value>;
}
