// Keys, tokens and passwords in a text: secretlint's rules, and a few for what it lacks.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { asString } from '../../fixture-server/protocol/json.ts';

export interface Credential {
  what: string;
  value: string;
}

/** secretlint's time grows faster than its input, so it gets pieces. They overlap by more than a private key. */
const PIECE = { length: 32_000, overlap: 10_500 };

const BY_RULE: Record<string, string> = {
  aws: 'an AWS secret key',
  npm: 'an npm token',
  slack: 'a Slack token',
  openai: 'an OpenAI key',
  anthropic: 'an Anthropic key',
  linear: 'a Linear key',
  privatekey: 'a private key',
  sendgrid: 'a SendGrid key',
  shopify: 'a Shopify token',
  github: 'a GitHub token',
  '1password': 'a 1Password token',
};

const IN_ADDRESS = /:\/\/[^\s/:@]{0,100}:([^\s/"]{1,200})@(?=[\w[])/g;

/** The secret is the first group. */
const SHAPES: [what: string, pattern: RegExp][] = [
  ['a password in an address', IN_ADDRESS],
  ['an AWS key id', /\b((?:AKIA|ASIA)[A-Z0-9]{16})\b/g],
  ['a Stripe key', /\b([sr]k_(?:live|test)_[A-Za-z0-9]{16,250})/g],
  ['an API key', /(?<![\w-])(sk-(?=[\w-]{0,60}[A-Za-z0-9]{16})(?=[\w-]{0,60}\d)[\w-]{20,250})/g],
  ['a Google key', /(?<![\w-])(AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{30,2000})/g],
  ['a GitLab token', /(?<![\w-])(glpat-[\w-]{20,250})/g],
  ['a JSON web token', /(?<![\w-])(eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{16,2000})/g],
  ['a bearer token', /\bBearer ((?=[\w.~+/-]{0,60}\d)[\w.~+/-]{12,4000}={0,2})/gi],
  ['a password in a header', /\bAuthorization["']?[:=] ?["']?Basic ([A-Za-z0-9+/]{12,1000}={0,2})/gi],
];

const NAMED =
  /(password|passwd|(?<![a-z])pwd|secret|(?:api|access|secret|private|account)[_ -]?key|token)["']? ?([:=]) ?(["']?)([^\s"'&;,]{4,2000})/gi;
/** Tokens that give no access. */
const OTHER_TOKEN =
  /(?:page|next|continuation|progress|sync|cursor|unexpected|csrf|idempotency|request|client)[_ -]?$/i;
const PLACEHOLDER =
  /^[<[{($%]|\*{2}|x{5}|\.{3}|[…•]|redacted|masked|hidden|example|placeholder|changeme|(?<![a-z])your|[_-]here$|^(?:my[_-]?)?(?:pass(?:word|wd)?|pwd|secret|token|(?:api[_-]?)?key)$/i;
const NO_VALUE =
  /^(?:true|false|null|none|nil|undefined|required|missing|invalid|expired|string|empty|unset|incorrect)$/i;

/** A path, an address, the name of a variable, or code in a stack trace. */
const NOT_A_SECRET =
  /^(?:[~.]?\/|[A-Z]:\\|https?:|arn:|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|[a-z]+(?:[._][A-Za-z]+)+$|[\w.]+[([])/;

/** After a name, prose is commoner than a secret: "invalid token: expired". */
function namedIn(text: string): Credential[] {
  return [...text.matchAll(NAMED)].flatMap(({ 1: name = '', 2: sign, 3: quote, 4: raw = '', 0: whole, index }) => {
    const value = quote ? raw : raw.replace(/[.)}\]]{1,4}$/, '');
    const isPassword = /^p(?!r)/i.test(name);
    if (NO_VALUE.test(value) || OTHER_TOKEN.test(text.slice(Math.max(0, index - 16), index))) return [];
    if (NOT_A_SECRET.test(value)) return [];
    const mixed = /\d/.test(value) && /[a-z]/i.test(value);
    const assigned = sign === '=' && !whole.includes(' ');
    const secret = isPassword
      ? value.length >= 6 &&
        (mixed || assigned || (quote && text[index + whole.length] === quote && /^\w+["']/.test(whole)))
      : mixed && value.length >= (assigned ? 12 : 16);
    return secret
      ? [{ what: isPassword ? 'a password' : /token/i.test(name) ? 'a token' : 'a secret key', value }]
      : [];
  });
}

type Scanner = (content: string) => Promise<Credential[]>;
let scanner: Promise<Scanner> | undefined;

/** Loaded on first use, since it starts to watch the process's performance marks. */
async function loadScanner(): Promise<Scanner> {
  const { lintSource } = await import('@secretlint/core');
  const preset = await import('@secretlint/secretlint-rule-preset-recommend');
  // Its profiler keeps every mark for ever, searches them all at each new one, and has no switch.
  const core = createRequire(import.meta.url).resolve('@secretlint/core');
  const profiler = await import(pathToFileURL(createRequire(core).resolve('@secretlint/profiler')).href);
  profiler.secretLintProfiler.mark = (): void => {};
  // Without its rule for comments, `secretlint-disable` in the text means nothing.
  const rules = preset.rules.filter(({ meta }) => meta.type === 'scanner').map((rule) => ({ id: rule.meta.id, rule }));
  return async (content) => {
    const source = { content, filePath: 'message.txt', ext: '.txt', contentType: 'text' } as const;
    const { messages } = await lintSource({ source, options: { config: { rules }, noPhysicFilePath: true } });
    return messages.flatMap(({ ruleId, range, data }) => {
      const rule = ruleId.replace('@secretlint/secretlint-rule-', '');
      // These report a whole address. `IN_ADDRESS` finds the password in it.
      if (rule === 'basicauth' || rule === 'database-connection-string') return [];
      // Some ranges start at the name before the secret, and some secrets run on to the end of the line.
      const given = Object.values(data ?? {}).filter((each) => typeof each === 'string' && each.length >= 16);
      const found = asString(given[0]) ?? content.slice(...range);
      return [
        {
          what: BY_RULE[rule] ?? 'a secret key',
          value: rule === 'privatekey' ? found : found.replace(/[\s"'].*/s, ''),
        },
      ];
    });
  };
}

/** A value may be there more than once, first under its most exact name. */
export async function credentialsIn(text: string): Promise<Credential[]> {
  scanner ??= loadScanner();
  const scan = await scanner;
  const scanned: Credential[][] = [];
  for (let at = 0; at === 0 || at + PIECE.overlap < text.length; at += PIECE.length - PIECE.overlap)
    scanned.push(await scan(text.slice(at, at + PIECE.length)));
  const shaped = SHAPES.flatMap(([what, pattern]) =>
    [...text.matchAll(pattern)].map(([, value]) => ({ what, value: value as string })),
  );
  return [...scanned.flat(), ...shaped, ...namedIn(text)].filter(
    ({ what, value }) => what === BY_RULE.privatekey || (value.length >= 4 && !PLACEHOLDER.test(value)),
  );
}
