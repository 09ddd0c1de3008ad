import type { Dialect } from '../dialect.ts';
import { anthropic } from './anthropic.ts';
import { gemini } from './gemini.ts';
import { openaiChat } from './openai-chat.ts';
import { openaiResponses } from './openai-responses.ts';

/** The first is the one that `--model live` assumes for a client of unknown dialect. */
export const DIALECTS: [Dialect, ...Dialect[]] = [anthropic, openaiChat, openaiResponses, gemini];
