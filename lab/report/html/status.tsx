import type { Definition } from '../../cases/schema.ts';
import type { Status } from '../../judge/verdict.ts';
import { STATUS_WORDS } from '../wording.ts';
import type { Element } from './document.tsx';

type Level = Definition['spec']['level'];

/** Only a missed `must` or `should` is red. The spec allows the rest. */
export function looksOf(status: Status | 'untested', level: Level | undefined): string {
  const missed = (status === 'partial' || status === 'unsupported') && (level === 'must' || level === 'should');
  return `status ${status}${missed ? ' missed' : ''}`;
}

export function StatusWord({ status, level }: { status: Status | 'untested'; level?: Level | undefined }): Element {
  return <span class={looksOf(status, level)}>{STATUS_WORDS[status]}</span>;
}
