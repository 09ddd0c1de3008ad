import { z } from 'zod';
import { definitionSchema } from '../cases/schema.ts';
import { FORMAT_VERSION, resultSchema } from './result.ts';

/** The file with which a manual session ends. Its `cases` and `results` are as in `compat.json`. */
export const submissionSchema = z
  .object({
    formatVersion: z.literal(FORMAT_VERSION),
    sender: z.string().optional().describe('Who sends it, in their own words.'),
    cases: z.array(definitionSchema),
    results: z.array(resultSchema),
    screenshots: z.record(z.string(), z.base64()).default({}).describe('PNG images, by their SHA-256.'),
  })
  .meta({ title: 'An mcp-lab submission' });

export type Submission = z.infer<typeof submissionSchema>;
