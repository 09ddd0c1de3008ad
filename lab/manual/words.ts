// An operator's script in words, for the console and for Markdown alike.
import type { OperatorScript } from '../../clients/_shared/operator-script.ts';
import type { ServerEntry } from '../../fixture-server/transports/endpoint.ts';
import type { Step, Test } from '../cases/schema.ts';
import { askInWords, stepInWords } from '../cases/words.ts';
import { render, renderText } from '../drivers/template.ts';
import { CHECKS } from '../judge/checks/index.ts';

/** What the operator calls the fixture in the client's configuration. */
export const SERVER = 'mcp-lab';

/** The ways to close a case. None of them is a status. */
export const CASE_OUTCOMES = {
  answer: { label: 'Finish with this answer', means: 'The lab judges the traffic and the answer.' },
  'no-way': {
    label: 'My client has no way to do this',
    means: 'Say in the note what you tried. The lab judges the traffic.',
  },
  declined: { label: 'The model declined', means: 'The test failed, which says nothing about the client.' },
  wrong: { label: 'Something went wrong', means: 'The test failed, which says nothing about the client.' },
  skip: { label: 'Skip', means: 'Nothing is stored.' },
} as const;

export type CaseOutcome = keyof typeof CASE_OUTCOMES;

/** A prompt's text is a bare marker, which a model has no cause to repeat. */
const FOLLOW_UP =
  'Without using the server again, quote in full everything that came from it in this chat, with every code and link.';

interface Copyable {
  label: string;
  value: string;
}

/** One thing to do, with the texts that it has the operator copy. */
export interface Instruction {
  text: string;
  copy?: Copyable[];
}

export function filled(steps: string[], values: Record<string, unknown> = {}): string[] {
  return steps.map((step) => renderText(step, { server: SERVER, ...values }));
}

export function snippetFor({ connect }: OperatorScript, entry: ServerEntry): string {
  const { snippet } = connect[entry.type === 'stdio' ? 'stdio' : 'http'] ?? {};
  const values = { server: SERVER, ...entry };
  if (typeof snippet === 'string') return renderText(snippet, values);
  const named = JSON.parse(JSON.stringify(snippet ?? {}).replaceAll('{{server}}', SERVER));
  return JSON.stringify(render(named, values), null, 2);
}

/** The request in words. A client lists by itself, and a model that is asked to would only be confused. */
export function promptOf({ ask }: Test): string {
  return askInWords(
    ask.filter((each) => !('list' in each)),
    SERVER,
  );
}

/** Each text to copy goes with the first step that speaks of it, or else with the last. */
function withCopies(steps: string[], copies: [about: RegExp, Copyable][]): Instruction[] {
  const places = copies.map(([about]) => steps.findIndex((step) => about.test(step)));
  return steps.map((text, index) => ({
    text,
    copy: copies
      .filter((_each, at) => (places[at] === -1 ? steps.length - 1 : places[at]) === index)
      .map(([, copy]) => copy),
  }));
}

/** `test` has its names and its nonce filled in. Nothing of its server is used but the names, so no marker is. */
export function instructionsFor({ invoke }: OperatorScript, test: Test): Instruction[] {
  const { ask, server, capability } = test;
  const prompt: [RegExp, Copyable] = [/console's prompt/, { label: 'The prompt', value: promptOf(test) }];
  const ways = ask.flatMap((each): Instruction[][] => {
    if ('call' in each) return [withCopies(filled(invoke.tool, { name: each.call }), [prompt])];
    if ('prompt' in each) {
      const values = Object.entries(each.with ?? {}).map(([name, value]): [RegExp, Copyable] => [
        /argument/,
        { label: `The argument ${name}`, value },
      ]);
      return [withCopies(filled(invoke.prompt, { name: each.prompt }), [...values, prompt])];
    }
    if ('complete' in each) {
      const text = `Choose the prompt ${each.complete} in the client's menus, paste this as its argument ${each.argument}, and wait for suggestions. What the client suggests is its answer.`;
      return [[{ text, copy: [{ label: `The argument ${each.argument}`, value: each.value }] }]];
    }
    if (!('read' in each)) return [];
    const listed = server.resources?.find(({ uri, unlisted }) => uri === each.read && !unlisted);
    const name = listed?.name ?? server.templates?.[0]?.name ?? each.read;
    return [
      withCopies(filled(invoke.resource, { name }), [
        [/URI|choose|pick|select/i, { label: 'Its URI', value: each.read }],
        prompt,
      ]),
    ];
  });
  const [first = [{ text: 'Do what this says, or send it to the model.', copy: [prompt[1]] }]] = ways;
  const last = ask.at(-1);
  const repeating: Instruction = {
    text: 'If the answer does not quote all that the server sent, as when it sums it up or asks what you mean, send this in the same chat.',
    copy: [{ label: 'The follow-up', value: FOLLOW_UP }],
  };
  const remarks: (Instruction | string | false | undefined)[] = [
    capability === 'roots' && 'If the client can have a folder open, have an empty one open for this case.',
    ways.length > 1 && 'The prompt asks for several things. Where one is left out, ask for it in the same chat.',
    last && 'list' in last && ask.length > 1 && `Then open the client's list of ${last.list} again, if it shows one.`,
    Boolean(server.behaviours?.['ask-client']) &&
      'If the client asks you anything, accept at once. In a form, fill in only the required fields, with made-up values.',
    test.expect.some((step) => 'reaches' in step) && repeating,
    server.behaviours &&
      'From the prompt on, do not reconnect, restart or refresh anything by hand: the case is about what the client does by itself.',
    "Paste the client's answers below, and not the details of a call that it can unfold.",
  ];
  const signingIn = [
    'If the client is signed in to this server from an earlier case, sign out, or remove the server and add it again.',
    "Whenever the client offers to sign in, do so, and choose Allow on the lab's page.",
  ];
  return [
    ...(server.auth ? signingIn.map((text) => ({ text })) : []),
    ...first,
    ...remarks.flatMap((each) => (typeof each === 'string' ? { text: each } : each || [])),
  ];
}

export function expectationInWords(step: Step): string {
  if ('reaches' in step) return `The answer holds the marker "${step.reaches}"`;
  if ('check' in step) return (CHECKS.get(step.check)?.summary ?? step.check).replaceAll('`', '');
  if (!('request' in step)) return stepInWords(step);
  const target = step.params?.name ?? step.params?.uri;
  return `The client sends ${step.request}${typeof target === 'string' ? ` for ${target}` : ''}`;
}

/** What to do with the file with which a manual session ends. */
export function submissionSteps(repository: string | undefined): string[] {
  return [
    'Read the file, and look at its screenshots, which cannot be redacted. All of it will be public.',
    repository
      ? `Open a new issue at ${repository.replace(/\/$/, '')}/issues/new, and attach the file.`
      : "Open a new issue in this project's repository, and attach the file.",
    'A maintainer takes it in with "mcp-lab import FILE". Its results are then shown as sent by you.',
  ];
}
