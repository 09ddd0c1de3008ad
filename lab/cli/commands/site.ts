import { note, print, printJson, warn } from '../../report/terminal.ts';
import { buildSite } from '../../site/build.ts';
import { findRepository } from '../../site/repository.ts';
import { serveSite } from '../../site/serve.ts';
import { plural } from '../../util/text.ts';
import type { CommonFlags } from '../answer.ts';
import { limitHeapGrowth } from '../heap.ts';

interface Flags extends CommonFlags {
  out?: string;
  port?: number;
  repository?: string;
  baseUrl?: string;
}

export function siteCommand({ cases, json, repository = findRepository(), ...flags }: Flags): void {
  limitHeapGrowth();
  const { index, pages } = buildSite({ ...flags, repository, casesDir: cases, onWarning: warn });
  if (!repository) note('No repository is known, so a dispute is text to copy. --repository URL makes it a link.');
  if (json) printJson({ index, pages });
  else print(`Wrote ${plural(pages, 'page')}. Open ${index}`);
}

export async function serveCommand({ cases, repository = findRepository(), ...flags }: Flags): Promise<void> {
  const { origin } = await serveSite({ ...flags, repository, casesDir: cases, onWarning: warn });
  print(`The site is at ${origin}/`);
  note('It shows the results as they are now. Ctrl-C stops it.');
}
