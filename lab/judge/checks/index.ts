import type { Check } from './check.ts';

export const CHECKS = new Map<string, Check>();
