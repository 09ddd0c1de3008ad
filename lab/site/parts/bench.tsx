import type { BenchResult } from '../../bench/record.ts';
import type { Element } from '../../report/html/document.tsx';
import { plural, systemName } from '../../util/text.ts';

const WORDS = {
  passed: ['Passed', 'supported'],
  failed: ['Failed', 'unsupported missed'],
  error: ['Error', 'test-failed'],
  skipped: ['Skipped', 'untested'],
  ready: ['Ready', 'supported'],
  auth_required: ['Needs a key', 'partial'],
  auth_invalid: ['Key refused', 'partial'],
  timeout: ['Timed out', 'test-failed'],
  rejected: ['Does not install', 'unsupported missed'],
} as const;

export function BenchWord({ status }: { status: keyof typeof WORDS }): Element {
  return <span class={`status ${WORDS[status][1]}`}>{WORDS[status][0]}</span>;
}

export function ConnectionWord({ result }: { result: BenchResult }): Element {
  return <BenchWord status={result.rejected ? 'rejected' : result.connect_status} />;
}

export function machineInWords({ machine: { os, arch, cpu, cores, node } }: BenchResult): string {
  return `${systemName(os)} ${arch}, ${plural(cores, 'core')} of ${cpu || 'an unnamed processor'}, Node ${node}`;
}
