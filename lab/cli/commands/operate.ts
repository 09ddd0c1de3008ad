import { loadScript } from '../../drivers/scripts.ts';
import { scriptAsMarkdown } from '../../manual/markdown.ts';
import { type OperatorTransport, offeredCases } from '../../manual/offer.ts';
import { type OperateOptions, operate } from '../../manual/operate.ts';
import { scriptOutline } from '../../manual/outline.ts';
import { transportFor } from '../../manual/start.ts';
import { dim, isInteractive, note, print, printLines, warn } from '../../report/terminal.ts';
import { findRepository } from '../../site/repository.ts';
import { openBrowser } from '../../system/open-browser.ts';
import { EXIT } from '../exit.ts';
import { interruption } from '../interrupt.ts';
import { statusSpan } from '../status.ts';

interface Flags {
  case?: string[];
  cases?: string;
  transport?: OperatorTransport;
  port?: number;
  publicUrl?: string;
  print?: boolean;
  fresh?: boolean;
  open: boolean;
  out?: string;
  repository?: string;
  results?: string;
}

function printScript(id: string, options: OperateOptions): void {
  const client = loadScript(id);
  const transport = transportFor(client, options);
  const { offered, refused } = offeredCases(options, transport);
  refused.forEach(warn);
  printLines(scriptAsMarkdown(client.script.name, scriptOutline(client, transport, offered)));
}

export async function operateCommand(id: string, flags: Flags): Promise<void> {
  const options: OperateOptions = { ...flags, cases: flags.case, casesDir: flags.cases, onWarning: warn };
  if (flags.print) return printScript(id, options);
  const { url, resumed, finished, close } = await operate(id, {
    ...options,
    repository: flags.repository ?? findRepository(),
    onResult: (result) => note(statusSpan(result), ` ${result.case} `, dim(result.id)),
  });
  if (resumed) note('Resuming the session that was left. --fresh would start a new one.');
  print(`The console is at ${url}`);
  note('Keep this running until the session is over. After Ctrl-C or a crash, the same command resumes it.');
  if (flags.open && isInteractive(process.stdout)) openBrowser(url);
  interruption().addEventListener('abort', () => {
    close();
    process.exit(EXIT.interrupted);
  });
  const file = await finished;
  print(file ? `The session is over. The file to submit is ${file}` : 'The session is over, with nothing to submit.');
}
