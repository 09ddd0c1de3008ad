// A table whose rows become cards on a phone.
import { type Child, createContext, useContext } from 'hono/jsx';
import type { Element } from './document.tsx';

const Headings = createContext<string[]>([]);

export function Table({ label, headings, children }: { label: string; headings: string[]; children?: Child }): Element {
  return (
    <section class="scroll" aria-label={label} tabindex={0}>
      <table class="list">
        <thead>
          <tr>
            {headings.map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Headings.Provider value={headings}>{children}</Headings.Provider>
        </tbody>
      </table>
    </section>
  );
}

/** The first cell names the row. Where several follow, each carries its heading, for the card. */
export function Row({ cells: [name, ...rest], ...attributes }: { cells: Child[]; [name: string]: unknown }): Element {
  const headings = useContext(Headings);
  return (
    <tr {...attributes}>
      <th scope="row">{name}</th>
      {rest.map((cell, index) => (
        <td data-label={rest.length > 1 ? headings[index + 1] : undefined}>{cell}</td>
      ))}
    </tr>
  );
}
