import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines, lab, reference, scratch } from '../support/lab.ts';

/** With `unsent` among its expected markers, no client can pass it. */
export function caseText({ expect = '[{ reaches: text }]', description = 'Echoes a nonce back.', more = '' } = {}) {
  return `
title: A text result
why: It is the plainest result.
advice: Nothing.
spec: { url: "https://example.com/spec", level: must }
${more}
server:
  tools:
    - name: echo
      description: ${description}
      reply: { content: [{ type: text, text: "{{marker.text}}" }] }
    - name: other
      reply: { content: [{ type: text, text: "{{marker.unsent}}" }] }
ask: [{ call: echo, with: { nonce: "{{nonce}}" } }]
expect: ${expect}
`;
}

export const TOO_STRICT = { expect: '[{ reaches: text }, { reaches: unsent }]' };

/** A folder with one case of its own, and ways to work on it from the command line. */
export function labWithCase(form = {}) {
  const dir = scratch({ 'cases/my/text.yaml': caseText(form) });
  const [results, casesDir] = [join(dir, 'results'), join(dir, 'cases')];
  const command = (...args: string[]) => lab(dir, ...args, '--cases', 'cases', '--results', 'results');
  const json = async (...args: string[]) => jsonLines((await command(...args, '--json')).stdout);
  return {
    dir,
    results,
    options: { results, casesDir },
    command,
    json,
    run: (version = '1.0.0', ...more: string[]) =>
      json('run', '--command', reference(), '--name', `acme@${version}`, ...more),
    edit: (next: object) => writeFileSync(join(casesDir, 'my', 'text.yaml'), caseText(next)),
    read: (...path: string[]) => readFileSync(join(dir, ...path), 'utf8'),
  };
}
