import { existsSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { z } from 'zod';
import { type Problem, readYamlFile } from '../system/yaml-file.ts';
import { suggestion } from '../util/errors.ts';
import { compareVersions } from '../util/versions.ts';

const noteSchema = z.strictObject({
  cases: z.array(z.string().min(1)).min(1).describe('Globs of the cases that it is shown beside.'),
  text: z.string().min(1),
  by: z.string().min(1).describe('Who says so: the vendor, or the lab.'),
  link: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('An upstream bug, or a page of the documentation.'),
  from: z.string().optional().describe('The first version that it is about.'),
  to: z.string().optional().describe('The last version that it is about.'),
});

export const notesSchema = z.array(noteSchema).meta({ title: "Notes on a client's cells" });

export type VendorNote = z.infer<typeof noteSchema>;

/** What would silently show a note beside the wrong cells, or beside none. */
function problemsOf(note: VendorNote, caseIds: string[]): [key: keyof VendorNote, message: string][] {
  const problems: [keyof VendorNote, string][] = [];
  for (const glob of note.cases) {
    if (glob.startsWith('!'))
      problems.push(['cases', `"${glob}" would match every other case. Name those that it is about.`]);
    else if (!caseIds.some((id) => picomatch.isMatch(id, glob)))
      problems.push(['cases', `"${glob}" matches no case.${suggestion(glob, caseIds)}`]);
  }
  for (const key of ['from', 'to'] as const) {
    const version = note[key];
    if (version !== undefined && (!/^v?\d[\w.+-]*$/.test(version) || /\.x$/i.test(version)))
      problems.push([key, `"${version}" is not one version, such as 1.4.0.`]);
  }
  if (problems.length === 0 && note.from && note.to && compareVersions(note.from, note.to) > 0)
    problems.push(['to', `${note.to} is before ${note.from}.`]);
  return problems;
}

/** The `notes.yaml` of a client's folder. A note shows beside a cell and never changes it. */
export function loadNotes(folder: string, caseIds: string[]): VendorNote[] {
  const file = join(folder, 'notes.yaml');
  const review = (notes: VendorNote[]): Problem[] =>
    notes.flatMap((note, index) =>
      problemsOf(note, caseIds).map(([key, message]) => ({ path: [index, key], message })),
    );
  return existsSync(file) ? readYamlFile(file, notesSchema, review, []) : [];
}

export function notesFor(notes: VendorNote[], caseId: string, version: string | undefined): VendorNote[] {
  const within = ({ from, to }: VendorNote): boolean =>
    version === undefined ||
    (compareVersions(from ?? version, version) <= 0 && compareVersions(version, to ?? version) <= 0);
  return notes.filter((note) => within(note) && picomatch.isMatch(caseId, note.cases));
}
