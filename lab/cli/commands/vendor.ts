// The small commands for a client's vendor.
import { once } from 'node:events';
import type { Transport } from '../../../fixture-server/protocol/revisions.ts';
import { serveCase } from '../../manual/serve-case.ts';
import { SERVER_NAME } from '../../model/context.ts';
import { findResult } from '../../publish/queries.ts';
import { describeEvent } from '../../recording/describe.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import { bold, complain, dim, note, print, printJson, printLines } from '../../report/terminal.ts';
import { bugReport } from '../../runner/vendor/bug-report.ts';
import { initProject } from '../../runner/vendor/init.ts';
import type { Project } from '../../runner/vendor/project.ts';
import { replaceFile } from '../../system/files.ts';
import { clip } from '../../util/text.ts';
import { type CommonFlags, storeOptions } from '../answer.ts';
import { EXIT } from '../exit.ts';
import { interruption } from '../interrupt.ts';
import { printStep } from './show.ts';

const LINE_CHARACTERS = 400;

export function initCommand(id: string | undefined, { command }: { command?: string }): void {
  print(`Wrote ${initProject({ id, command })}.`);
  note(
    `${command ? 'Now' : 'Fit it to your client. Then'} "mcp-lab run --update-baseline" records what the client does today, and "mcp-lab run" is the gate.`,
  );
}

export function reportCommand(
  id: string,
  { out, loaded, ...flags }: CommonFlags & { out?: string; loaded?: Project },
): void {
  const text = renderMarkdown(bugReport(findResult(id, storeOptions(flags)), loaded?.id));
  if (out === undefined) printLines(text);
  else {
    replaceFile(out, [`${text}\n`]);
    print(`Wrote ${out}.`);
  }
}

interface FixtureFlags {
  transport?: Transport;
  port?: number;
  full?: boolean;
  json?: boolean;
  cases?: string;
}

export async function fixtureCommand(id: string, { full = false, json, cases, ...flags }: FixtureFlags): Promise<void> {
  const stop = interruption();
  const { title, entry, prompt, ask, model, oauth, close } = await serveCase(id, {
    ...flags,
    casesDir: cases,
    onEvent(event) {
      const [who, what] = describeEvent(event, full);
      if (json) printJson(event);
      else print(dim(`[${event.seq}] `), `${who}: `, full ? what : clip(what, LINE_CHARACTERS));
    },
    onFatalFault({ detail }) {
      complain(`${detail} Nothing more is served.`);
      process.exitCode = EXIT.failed;
    },
  });
  const config = { mcpServers: { [SERVER_NAME]: entry } };
  if (json) printJson({ config, prompt, ask: JSON.parse(ask), model, oauth });
  else {
    print(bold(title));
    print(dim('Configuration: '), JSON.stringify(config));
    print(dim('Prompt:        '), full ? prompt : clip(prompt, 2000));
    print(dim('Ask list:      '), full ? ask : clip(ask, 2000));
    if (oauth) print(dim('OAuth:         '), JSON.stringify(oauth));
    print(dim('Model:         '), `${model.url}, key ${model.key} (the stand-in, if your client needs one)`);
    print();
  }
  note('Serving until Ctrl-C. A case that changes as it runs, and the model, are good for one conversation.');
  await once(stop, 'abort');
  const steps = close();
  if (json) return;
  print();
  print(bold('Steps, as far as the server and the model saw them'));
  steps.forEach(printStep);
}
