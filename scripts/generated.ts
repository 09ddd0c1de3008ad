import { z } from 'zod';
import { driverSchema } from '../clients/_shared/driver.ts';
import { operatorScriptSchema } from '../clients/_shared/operator-script.ts';
import { adapterSchema } from '../lab/bench/adapter.ts';
import { caseFileSchema } from '../lab/cases/schema.ts';
import { notesSchema } from '../lab/drivers/notes.ts';
import { compatSchema, matrixSchema } from '../lab/publish/export.ts';
import { baselineSchema } from '../lab/runner/gate/baseline.ts';
import { projectSchema } from '../lab/runner/vendor/project.ts';
import { submissionSchema } from '../lab/store/submission.ts';
import { cataloguePage, driversPage, vocabularyPage } from './pages.ts';

function jsonSchema(schema: z.ZodType): string {
  // As input, so that a field with a default is optional, and a published object may gain fields.
  return `${JSON.stringify(z.toJSONSchema(schema, { io: 'input' }), null, 2)}\n`;
}

/** The files that are made from the code and the cases, by path. A test keeps the committed ones fresh. */
export function generatedFiles(): Record<string, string> {
  return {
    'docs/catalogue.md': cataloguePage(),
    'docs/drivers.md': driversPage(),
    'docs/vocabulary.md': vocabularyPage(),
    'schemas/case.schema.json': jsonSchema(caseFileSchema),
    'schemas/driver.schema.json': jsonSchema(driverSchema),
    'schemas/adapter.schema.json': jsonSchema(adapterSchema),
    'schemas/operator.schema.json': jsonSchema(operatorScriptSchema),
    'schemas/submission.schema.json': jsonSchema(submissionSchema),
    'schemas/project.schema.json': jsonSchema(projectSchema),
    'schemas/baseline.schema.json': jsonSchema(baselineSchema),
    'schemas/notes.schema.json': jsonSchema(notesSchema),
    'schemas/compat.schema.json': jsonSchema(compatSchema),
    'schemas/matrix.schema.json': jsonSchema(matrixSchema),
  };
}
