import type { Summary } from '../store/result.ts';
import { clip, visible } from '../util/text.ts';
import type { Site } from './data.ts';
import { PATHS } from './paths.ts';

/** An issue that disputes a result, with the address that opens it where a repository is known. */
export function disputeOf(site: Site, result: Summary, command: string): { text: string; url: string | undefined } {
  const { id, client, status, transport, caseHash } = result;
  const title = visible(`Dispute: ${result.case} on ${client.id} (${id})`);
  const facts = [
    `Result: ${site.baseUrl ? site.baseUrl + PATHS.test(id) : id}`,
    `Client: ${client.id} ${clip(client.version, 100)}, on ${transport}`,
    `Case: ${result.case} (${caseHash.slice(0, 12)})`,
    `Status: ${status}`,
    `Repeat: ${clip(command, 500)}`,
  ];
  // Indented, the facts are a code block whatever they hold.
  const quoted = facts.map((fact) => `    ${visible(fact.replaceAll('\n', ' '))}`).join('\n');
  const body = `${quoted}\n\n**What is wrong with it?** The recording, the case, the driver or the verdict:\n\n**What do you see when you repeat it?**\n`;
  return {
    text: `${title}\n\n${body}`,
    url: site.repository && `${site.repository}issues/new?${new URLSearchParams({ title, body })}`,
  };
}
