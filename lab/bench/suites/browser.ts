import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { asObject, asString, stringsIn } from '../../../fixture-server/protocol/json.ts';
import { LIMITS } from '../../../fixture-server/protocol/limits.ts';
import { mediaTypeOf } from '../../connect/media.ts';
import { inputsOf, requiredOf, type ServerTool, wordsOf } from '../../connect/tool.ts';
import { blocksOf, type Exchange, resultOf } from '../../connect/wire/exchange.ts';
import { CHROMIUM_REMEDY, findChromium } from '../../system/chromium.ts';
import { LabError } from '../../util/errors.ts';
import { randomNonce } from '../../util/ids.ts';
import { type InputValues, inputNamed, inputsFor, type Role } from '../roles.ts';
import { type Suite, type SuiteContext, type TaskActions, TaskEnd, uses } from '../task.ts';
import { BUTTON, FIELD, servePage } from './page.ts';
import { showsColour } from './screenshot.ts';

const TARGET = /^(selector|css selector|locator|target|ref|uid|element (id|ref))$/;

const ROLES = {
  navigate: {
    names: [/\b(navigate|goto|go to|visit)\b/, /\b(open|new (page|tab)|load)\b/],
    takes: { url: /^(url|uri|address|href)$/ },
  },
  screenshot: { names: [/screen ?shot/, /\bcapture\b/] },
  snapshot: {
    names: [/\bsnapshot\b/, /\b(dom|html|accessibility)\b/, /\b(get|page|visible) (page )?(content|source|text)\b/],
    not: /heap|memory/,
  },
  evaluate: {
    names: [/\b(evaluate|eval|execute)\b/],
    takes: { script: /^(script|function|expression|code|js|javascript)$/ },
  },
  click: { names: [/\bclick$/, /\bclick\b/], not: /iframe|double|right/, takes: { target: TARGET } },
  fill: {
    names: [/\bfill$/, /\b(fill|type|input)\b/],
    not: /iframe/,
    takes: { target: TARGET, value: /^(value|text)$/ },
  },
} satisfies Record<string, Role>;

export async function browserSuite(context: SuiteContext): Promise<Suite> {
  const chromium = findChromium();
  if (!chromium && uses(context, 'chromium'))
    throw new LabError(`The browser suite needs Chromium. ${CHROMIUM_REMEDY}`);
  const page = await servePage();

  /** Some servers answer with the name of a file. Only one in the server's own folders is read. */
  function filesNamedIn(answer: Exchange): Buffer[] {
    const words = stringsIn(resultOf(answer)).flatMap((text) => text.slice(0, 20_000).split(/[\s"'()<>[\]]+/));
    return words
      .filter((word) => /\.(png|jpe?g|webp|ya?ml|html|txt|md)\.?$/.test(word))
      .slice(0, 20)
      .flatMap((word) => {
        try {
          const file = realpathSync(resolve(context.serverFolders[0] as string, word.replace(/^file:\/\/|\.$/g, '')));
          const own = context.serverFolders.some((folder) => file.startsWith(folder + sep));
          return own && statSync(file).isFile() && statSync(file).size <= LIMITS.messageBytes
            ? [readFileSync(file)]
            : [];
        } catch {
          return [];
        }
      });
  }

  const wordsOfAnswer = (answer: Exchange): string =>
    [...stringsIn(resultOf(answer)), ...filesNamedIn(answer)].join('\n');

  /** A selector, or for a tool that wants one, the element's reference in a fresh snapshot. */
  async function targetFor(actions: TaskActions, tool: ServerTool, { id, label }: typeof BUTTON): Promise<string> {
    const snapshot = actions.find(ROLES.snapshot);
    if (!snapshot || /selector|locator/i.test(inputNamed(tool, TARGET) ?? '')) return `#${id}`;
    const lines = wordsOfAnswer(await actions.prepare(snapshot, inputsFor(snapshot, ROLES.snapshot, {}))).split('\n');
    return (
      lines
        .filter((line) => line.includes(label))
        .map((line) => /\b(?:ref|uid)\W{1,3}([\w-]+)/.exec(line)?.[1])
        .find(Boolean) ?? `#${id}`
    );
  }

  /** Only for a tool that insists on them, since each changes what a tool does. */
  function wholePage(tool: ServerTool): InputValues {
    const required = requiredOf(tool.inputSchema).map((name) => wordsOf(name).join(' '));
    const all: InputValues = [
      [/^(css )?selector$/, 'body'],
      [/^((file|output|save) )?path$/, join(context.dir, 'page.png')],
    ];
    return all.filter(([pattern]) => required.some((name) => pattern.test(name)));
  }

  const describing = (label: string): InputValues => [[/^element$/, label]];

  return {
    places: { chromium: chromium ?? '', dir: context.dir },
    close: page.close,
    tasks: {
      async navigate({ choose, call, expect }) {
        const [tool, role] = choose(ROLES.navigate);
        await call(tool, inputsFor(tool, role, { url: page.url }));
        await expect(() => page.seen.visit, "The page's server saw no visit.");
      },
      async screenshot({ choose, call, expect }) {
        const [tool, role] = choose(ROLES.screenshot);
        const answer = await call(tool, inputsFor(tool, role, {}, [[/^(format|type)$/, 'png'], ...wholePage(tool)]));
        const encoded = blocksOf(answer).flatMap(
          ({ data, resource, text }) =>
            asString(data ?? asObject(resource).blob) ??
            /(?:;base64,|^)([\w+/=]{100,})/.exec(asString(text) ?? '')?.[1] ??
            [],
        );
        const saved = join(context.dir, 'page.png');
        const images = [
          ...(existsSync(saved) ? [readFileSync(saved)] : []),
          ...encoded.map((each) => Buffer.from(each, 'base64')),
          ...filesNamedIn(answer),
        ];
        const shows = await Promise.all(images.map((bytes) => showsColour(bytes, page.colour)));
        if (page.seen.visit && !shows.includes(true) && images.some((bytes) => mediaTypeOf(bytes) === 'image/webp'))
          throw new TaskEnd('skipped', 'The screenshot is WebP, which the lab cannot decode.');
        await expect(
          () => shows.includes(true),
          shows.includes(false)
            ? 'The image is not of the page.'
            : 'The result holds nothing that decodes as an image.',
        );
      },
      async snapshot({ choose, call, expect }) {
        const [tool, role] = choose(ROLES.snapshot, ROLES.evaluate);
        const wantsFunction = inputsOf(tool).some(([name]) => name === 'function');
        const script = `${wantsFunction ? '() => ' : ''}document.body.outerHTML`;
        const words = wordsOfAnswer(await call(tool, inputsFor(tool, role, { script }, wholePage(tool))));
        await expect(() => words.includes(page.marker), "The result does not hold the page's heading.");
      },
      async click(actions) {
        const [tool, role] = actions.choose(ROLES.click);
        await actions.call(
          tool,
          inputsFor(tool, role, { target: await targetFor(actions, tool, BUTTON) }, describing(BUTTON.label)),
        );
        await actions.expect(() => page.seen.click, "The page's server saw no click.");
      },
      async fill(actions) {
        const value = randomNonce();
        const [tool, role] = actions.choose(ROLES.fill);
        await actions.call(
          tool,
          inputsFor(tool, role, { target: await targetFor(actions, tool, FIELD), value }, describing(FIELD.label)),
        );
        await actions.expect(() => page.seen.value === value, 'The field does not hold the text.');
      },
    },
  };
}
