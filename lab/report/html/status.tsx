import type { Breach } from '../../cases/schema.ts';
import type { Status } from '../../judge/verdict.ts';
import { STATUS_WORDS } from '../wording.ts';
import type { Element } from './document.tsx';

interface Shown {
  status: Status | 'untested';
  breach?: Breach | null | undefined;
}

/** Only a breach is red. The spec allows the rest. */
export function looksOf({ status, breach }: Shown): string {
  return `status ${status}${breach ? ' missed' : ''}`;
}

export function StatusWord(shown: Shown): Element {
  return <span class={looksOf(shown)}>{STATUS_WORDS[shown.status]}</span>;
}
