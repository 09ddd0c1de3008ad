import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CASE_ID } from '../cases/schema.ts';
import { replaceFile } from '../system/files.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';
import { UsageError } from '../util/errors.ts';

const TEMPLATE = `title: Say in a few words what is tested
why: Say what goes wrong for a server when a client cannot do this.
advice: Say what a server author should do about it.
spec: { url: "https://modelcontextprotocol.io/specification/2026-07-28/server/tools", level: convention }
server:
  tools:
    - name: echo # its input is one required string, nonce, unless you give an inputSchema
      reply:
        content:
          - { type: text, text: "{{marker.text}}" } # a value that only the server knows
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given: # steps that only prepare the test; if one is missing, the test failed
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect: # the steps that are the feature
  - reaches: text
`;

/** Writes a case that runs as it is, to start from, and gives its path. It never replaces a file. */
export function scaffoldCase(id: string, folder = 'cases'): string {
  if (!CASE_ID.test(id) || id.split('/').length !== 2 || /\.ya?ml$/i.test(id)) {
    throw new UsageError(`"${id}" is not GROUP/NAME, such as results/my-case. Use letters, digits, ".", "-" and "_".`);
  }
  const file = join(folder, `${id}.yaml`);
  const taken = [file, join(folder, `${id}.yml`)].find((each) => existsSync(each));
  if (taken) throw new UsageError(`${taken}: exists already.`);
  const schema = join(PACKAGE_ROOT, 'schemas', 'case.schema.json');
  const nearby = relative(dirname(resolve(file)), schema);
  const link = isAbsolute(nearby) ? pathToFileURL(schema).href : nearby.replaceAll(sep, '/');
  replaceFile(file, [`# yaml-language-server: $schema=${link}\n${TEMPLATE}`]);
  return file;
}
