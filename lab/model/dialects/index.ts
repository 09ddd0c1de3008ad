import type { Dialect } from '../dialect.ts';
import { anthropic } from './anthropic.ts';

/** The first is the one that `--model live` assumes for a client of unknown dialect. */
export const DIALECTS: [Dialect, ...Dialect[]] = [anthropic];
