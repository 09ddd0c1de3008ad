// What every page of the lab has, on the site or not.
import { type Child, createContext, useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { visible } from '../../util/text.ts';

export type Element = JSX.Element;

const Path = createContext('');

/** All links are relative, so that the site works from any sub-path and from disk. */
export function useHref(to: string): string {
  return '../'.repeat(useContext(Path).split('/').length - 1) + to;
}

export function usePath(): string {
  return useContext(Path);
}

/** JSX has escaped the markup in recorded text. This deals with the characters that would reorder or hide it. */
export function renderPage(path: string, page: Child): string {
  return `<!doctype html>\n${visible((<Path.Provider value={path}>{page}</Path.Provider>).toString())}\n`;
}

/** `policy` is the page's Content-Security-Policy. */
export function Head({ title, policy, children }: { title: string; policy: string; children?: Child }): Element {
  return (
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta http-equiv="Content-Security-Policy" content={policy} />
      <title>{title}</title>
      {children}
    </head>
  );
}

export function Folded({ summary, children }: { summary: Child; children?: Child }): Element {
  return (
    <details class="more">
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

export function Link({ to, children, ...rest }: { to: string; children?: Child; [name: string]: unknown }): Element {
  return (
    <a href={useHref(to)} {...rest}>
      {children}
    </a>
  );
}

/** The address may come from a result, so anything but a web address stays text. */
export function External({ href, children }: { href: string; children?: Child }): Element {
  return /^https?:\/\//i.test(href) ? (
    <a href={href} rel="noreferrer">
      {children}
    </a>
  ) : (
    <span>{children}</span>
  );
}

export function Facts({ items }: { items: [name: string, value: Child][] }): Element {
  return (
    <dl class="facts">
      {items.map(([name, value]) =>
        value ? (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}

export function Section({ id, title, children }: { id: string; title: Child; children?: Child }): Element {
  return (
    <section id={id}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** The lab's own text, in which backticks mark code. */
export function Prose({ text }: { text: string }): Element {
  return <>{text.split('`').map((piece, index) => (index % 2 === 0 ? piece : <code>{piece}</code>))}</>;
}
