// GitHub's REST API: one request at a time, within its rate limits, and never to another origin.
import { setTimeout as sleep } from 'node:timers/promises';
import { asString, dig, tryParse } from '../../../fixture-server/protocol/json.ts';
import { givenWebUrl } from '../../util/addresses.ts';
import { LabError, messageOf, UsageError } from '../../util/errors.ts';
import { clip } from '../../util/text.ts';

const TRIES = 3;
const REDIRECTS = 3;
const REQUEST_MS = 30_000;
/** In all, for one run: enough for the two pauses that a secondary limit asks for. */
const PATIENCE_MS = 180_000;

/** GitHub will answer no more such requests in this run. */
export class GitHubClosed extends LabError {}

interface Answer {
  status: number;
  headers: Headers;
  body: unknown;
}

export interface GitHubOptions {
  url: string;
  signal?: AbortSignal | undefined;
  onWarning: (message: string) => void;
  wait?: (ms: number) => Promise<void>;
}

function messageIn({ body }: Answer): string {
  return clip(asString(dig(body, 'message')) ?? '', 200);
}

/** How long until a spent primary limit is renewed, by GitHub's own clock. */
function untilReset({ headers }: Answer): number | undefined {
  const reset = Number(headers.get('x-ratelimit-reset')) * 1000;
  if (headers.get('x-ratelimit-remaining') !== '0' || !Number.isSafeInteger(reset) || reset === 0) return undefined;
  return Math.max(0, reset - (Date.parse(headers.get('date') ?? '') || Date.now())) + 1000;
}

/** The pause that a refusal asks for, or undefined where it is not a rate limit's. */
function pauseAfter(answer: Answer, tries: number): number | undefined {
  if (answer.status !== 403 && answer.status !== 429) return undefined;
  const after = answer.headers.get('retry-after') ?? '';
  if (/^\d{1,9}$/.test(after)) return Number(after) * 1000;
  const limited = answer.status === 429 || /rate limit/i.test(messageIn(answer));
  return untilReset(answer) ?? (limited ? 60_000 * 2 ** (tries - 1) : undefined);
}

export class GitHub {
  readonly #options: GitHubOptions;
  readonly #base: URL;
  readonly #token = process.env.GITHUB_TOKEN?.trim();
  /** Searches have a primary limit of their own. */
  readonly #notBefore = { search: 0, core: 0 };
  readonly #closed: { search?: GitHubClosed; core?: GitHubClosed } = {};
  #patience = PATIENCE_MS;

  constructor(options: GitHubOptions) {
    givenWebUrl(options.url, "GitHub's API");
    // fetch would quote the token in its own complaint.
    if (/[^!-~]/.test(this.#token ?? '')) throw new UsageError('GITHUB_TOKEN holds a character that no token has.');
    this.#options = options;
    this.#base = new URL(options.url.replace(/\/*$/, '/'));
  }

  /** Undefined for what is not there. */
  async get(path: string): Promise<unknown> {
    return (await this.#request(new URL(path, this.#base), 'core'))?.body;
  }

  /** The body of each page of a search. */
  async *search(path: string, pages: number): AsyncGenerator<unknown> {
    let url = new URL(`search/${path}`, this.#base);
    for (let page = 1; ; page++) {
      const answer = await this.#request(url, 'search');
      if (!answer) throw new LabError(`${this.#base.origin} has no search.`);
      yield answer.body;
      const next = /<([^>]*)>\s*;\s*rel="next"/.exec(answer.headers.get('link') ?? '')?.[1];
      if (!next || page >= pages) return;
      url = this.#within(next, url);
    }
  }

  #within(link: string, from: URL): URL {
    if (URL.canParse(link, from.href) && new URL(link, from).origin === this.#base.origin) return new URL(link, from);
    throw new LabError(`GitHub pointed away from ${this.#base.origin}, and the lab did not follow.`);
  }

  async #request(url: URL, kind: 'search' | 'core'): Promise<Answer | undefined> {
    for (let tries = 1; ; tries++) {
      if (this.#closed[kind]) throw this.#closed[kind];
      const pause = this.#notBefore[kind] - Date.now();
      if (pause > this.#patience || tries > TRIES) {
        this.#closed[kind] = this.#limited(pause);
        continue;
      }
      if (pause > 0) {
        this.#patience -= pause;
        this.#options.onWarning(`Waiting ${Math.ceil(pause / 1000)} s for GitHub's rate limit.`);
        await this.#wait(pause);
      }
      const answer = await this.#send(url);
      const refusal = pauseAfter(answer, tries);
      const reset = untilReset(answer);
      this.#notBefore[kind] = Date.now() + (refusal ?? reset ?? 0);
      if (refusal !== undefined) {
        // A secondary limit holds for the whole API.
        const other = kind === 'core' ? 'search' : 'core';
        if (reset === undefined) this.#notBefore[other] = Math.max(this.#notBefore[other], this.#notBefore[kind]);
      } else if (answer.status >= 500 && tries < TRIES) await this.#wait(1000 * 2 ** (tries - 1));
      else return this.#accept(answer);
    }
  }

  #accept(answer: Answer): Answer | undefined {
    const { status, body } = answer;
    if (status === 200 && body !== undefined) return answer;
    if ([404, 410, 451].includes(status)) return undefined;
    if (status === 401) throw this.#close('GitHub answered 401. Set GITHUB_TOKEN to a valid token.');
    throw new LabError(
      `GitHub answered ${status}${status === 200 ? ', but not in JSON' : ''}. ${messageIn(answer)}`.trim(),
    );
  }

  async #send(url: URL, redirects = 0): Promise<Answer> {
    const { signal } = this.#options;
    const headers = {
      accept: 'application/vnd.github+json',
      'user-agent': 'mcp-compat-lab',
      'x-github-api-version': '2022-11-28',
      ...(this.#token ? { authorization: `Bearer ${this.#token}` } : {}),
    };
    const limits = AbortSignal.any([AbortSignal.timeout(REQUEST_MS), ...(signal ? [signal] : [])]);
    const answer = await fetch(url, { headers, redirect: 'manual', signal: limits })
      .then(async (got) => ({ status: got.status, headers: got.headers, body: tryParse(await got.text()) }))
      .catch((error) => {
        throw this.#close(`GitHub could not be reached: ${messageOf(error.cause ?? error)}`);
      });
    // A repository that was renamed answers from its new address.
    const moved = [301, 302, 307, 308].includes(answer.status) && answer.headers.get('location');
    return moved && redirects < REDIRECTS ? this.#send(this.#within(moved, url), redirects + 1) : answer;
  }

  #wait(ms: number): Promise<void> {
    const { wait, signal } = this.#options;
    return wait ? wait(ms) : sleep(ms, undefined, signal && { signal });
  }

  #close(message: string): GitHubClosed {
    this.#closed.core = this.#closed.search = new GitHubClosed(message);
    return this.#closed.core;
  }

  #limited(pause: number): GitHubClosed {
    const advice = this.#token ? '' : ', or set GITHUB_TOKEN for a higher limit';
    const minutes = Math.max(1, Math.ceil(pause / 60_000));
    return new GitHubClosed(`GitHub's rate limit is used up. Come back in ${minutes} min${advice}.`);
  }
}
